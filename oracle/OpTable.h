#ifndef REDCHECK_ORACLE_OPTABLE_H
#define REDCHECK_ORACLE_OPTABLE_H

#include "oracle/Translator.h"

#include "llvm/ADT/StringMap.h"

namespace redcheck::oracle {

/// Maps each supported op to its translation rule. To support a new op,
/// register it in the file of its dialect.
class OpTable {
public:
  using Rule = std::function<void(Translator &, mlir::Operation *)>;

  static const OpTable &get();
  const Rule *findRule(mlir::Operation *op) const;

  void add(llvm::StringRef name, Rule rule) { rules[name] = std::move(rule); }
  template <typename OpType>
  void add(void (*rule)(Translator &, OpType)) {
    add(OpType::getOperationName(),
        [rule](Translator &translator, mlir::Operation *op) {
          rule(translator, llvm::cast<OpType>(op));
        });
  }
  /// Registers an elementwise op that executes the step `run` on the type of
  /// its first operand.
  void addStep(llvm::StringRef name, machine::Step *run,
               machine::Flags flags = 0, uint8_t aux = 0);
  /// Registers an elementwise op that executes the conversion step `run`.
  void addConversion(llvm::StringRef name, machine::Step *run,
                     machine::Flags flags = 0);
  /// Registers an elementwise op that computes the C library function
  /// `function`.
  void addFunction(llvm::StringRef name, llvm::StringRef function);
  /// Registers an op that does not affect the results of a program.
  void addIgnored(llvm::StringRef name);
  /// Registers an op whose result is its first operand.
  void addIdentity(llvm::StringRef name);

private:
  llvm::StringMap<Rule> rules;
};

/// Translates `op` as `step` on each lane, applying the op's overflow,
/// exactness and fast-math flags.
void translateStep(Translator &translator, mlir::Operation *op, Op step);

void addAffineOps(OpTable &table);
void addArithOps(OpTable &table);
void addControlFlowOps(OpTable &table);
void addGpuOps(OpTable &table);
void addGpuCollectiveOps(OpTable &table);
void addIndexOps(OpTable &table);
void addMathOps(OpTable &table);
void addMemRefOps(OpTable &table);
void addMemRefViewOps(OpTable &table);
void addScfOps(OpTable &table);
void addSpirvArithmeticOps(OpTable &table);
void addSpirvGroupOps(OpTable &table);
void addSpirvMemoryOps(OpTable &table);
void addVectorOps(OpTable &table);
void addVectorMemoryOps(OpTable &table);

} // namespace redcheck::oracle

#endif
