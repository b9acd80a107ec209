#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/IntegerOps.h"
#include "oracle/Limits.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Thread;
using machine::View;
using Indices = std::span<const int64_t>;

/// Defines the first result of `op` by applying `updateView` to the view of its
/// first operand. `updateView` returns null, or an error message that is
/// reported as a fault of `failureKind`.
static void
defineDerivedView(Translator &translator, Operation *op, Regs indices,
                  const auto &updateView,
                  FailureKind failureKind = FailureKind::UndefinedBehaviour) {
  defineView(translator, op->getResult(0), std::move(indices),
             [source = Descriptor(translator, op->getOperand(0)), updateView,
              failureKind](const machine::Value *regs, Thread &thread,
                           Indices indexValues) -> std::optional<View> {
               std::optional<View> view = source.readView(regs, thread);
               if (const char *errorMessage =
                       view ? updateView(*view, indexValues) : nullptr) {
                 thread.execution->overrun = {view->base};
                 thread.failAtCurrentPc(errorMessage, failureKind);
                 return std::nullopt;
               }
               return view;
             });
}

static void translateCast(Translator &translator, Operation *op) {
  auto rankedType = dyn_cast<MemRefType>(op->getOperand(0).getType());
  if (rankedType && rankedType.getRank() > kMaxUnrankedRank &&
      isa<UnrankedMemRefType>(op->getResult(0).getType()))
    translator.throwUnsupported("unranked memrefs support a rank of at most " +
                                Twine(kMaxUnrankedRank));
  defineDerivedView(translator, op, {},
                    [](View &, Indices) -> const char * { return nullptr; });
}

static Regs getOffsetSizeAndStrideRegs(Translator &translator,
                                       OffsetSizeAndStrideOpInterface op) {
  Regs regs = translator.getRegs(op.getMixedOffsets());
  regs.append(translator.getRegs(op.getMixedSizes()));
  regs.append(translator.getRegs(op.getMixedStrides()));
  return regs;
}

static void translateSubView(Translator &translator, memref::SubViewOp op) {
  defineDerivedView(
      translator, op, getOffsetSizeAndStrideRegs(translator, op),
      [droppedDims = op.getDroppedDims()](View &view,
                                          Indices operands) -> const char * {
        View source =
            std::exchange(view, {view.type, view.base, view.origin, {}, {}});
        size_t rank = source.sizes.size();
        bool isEmpty = llvm::is_contained(operands.subspan(rank, rank), 0);
        for (size_t dim = 0; dim < rank; ++dim) {
          int64_t first = operands[dim];
          int64_t size = operands[rank + dim];
          int64_t step = operands[2 * rank + dim];
          __int128_t last = first + __int128_t(size - 1) * step;
          if (!isEmpty && size > 0 &&
              (std::min<__int128_t>(first, last) < 0 ||
               std::max<__int128_t>(first, last) >= source.sizes[dim]))
            return "the slice is out of bounds";
          auto stride = uint64_t(source.strides[dim]);
          view.origin += first * stride * getByteWidth(view.type);
          if (droppedDims[dim])
            continue;
          view.sizes.push_back(size);
          view.strides.push_back(int64_t(step * stride));
        }
        return nullptr;
      },
      FailureKind::OutOfBounds);
}

static void translateReinterpretCast(Translator &translator,
                                     memref::ReinterpretCastOp op) {
  defineDerivedView(
      translator, op, getOffsetSizeAndStrideRegs(translator, op),
      [](View &view, Indices operands) -> const char * {
        auto rank = ptrdiff_t(operands.size() / 2);
        view.origin =
            view.base + uint64_t(operands[0]) * getByteWidth(view.type);
        view.sizes.assign(operands.begin() + 1, operands.begin() + 1 + rank);
        view.strides.assign(operands.begin() + 1 + rank, operands.end());
        return nullptr;
      });
}

static void translateView(Translator &translator, memref::ViewOp op) {
  Reg address = translator.emit(
      {machine::addInt}, Descriptor(translator, op.getSource()).getOriginReg(),
      translator.getReg(op.getByteShift()));
  // Whether a misaligned access works depends on the target.
  unsigned elementSize =
      getByteWidth(translator.getScalarType(op.getType().getElementType()));
  translator.emitAssert(
      translator.emit(machine::getIntegerComparison("eq", ScalarType::I64),
                      translator.emit({machine::andInt}, address,
                                      translator.getConstant(elementSize - 1)),
                      translator.getConstant(0)),
      "the view is not aligned for its elements", FailureKind::Unsupported);
  defineMemRefFromAddress(translator, op, address,
                          translator.getRegs(op.getSizes()));
}

static void translateMemRefTranspose(Translator &translator,
                                     memref::TransposeOp op) {
  defineDerivedView(
      translator, op, {},
      [permutation = op.getPermutation()](View &view, Indices) -> const char * {
        View source = view;
        for (unsigned dim = 0; dim < permutation.getNumResults(); ++dim) {
          view.sizes[dim] = source.sizes[permutation.getDimPosition(dim)];
          view.strides[dim] = source.strides[permutation.getDimPosition(dim)];
        }
        return nullptr;
      });
}

static void translateCollapse(Translator &translator,
                              memref::CollapseShapeOp op) {
  defineDerivedView(
      translator, op, {},
      [groups = op.getReassociationIndices()](View &view,
                                              Indices) -> const char * {
        View source =
            std::exchange(view, {view.type, view.base, view.origin, {}, {}});
        bool isEmpty = llvm::is_contained(source.sizes, 0);
        for (const ReassociationIndices &group : groups) {
          int64_t size = 1;
          int64_t stride = source.strides[group.back()];
          for (int64_t dim : llvm::reverse(group)) {
            if (source.sizes[dim] == 1)
              continue;
            if (size == 1)
              stride = source.strides[dim];
            else if (!isEmpty && source.strides[dim] != size * stride)
              return "the dimensions are not contiguous";
            size *= source.sizes[dim];
          }
          view.sizes.push_back(size);
          view.strides.push_back(stride);
        }
        return nullptr;
      });
}

static void translateExpand(Translator &translator, memref::ExpandShapeOp op) {
  defineDerivedView(
      translator, op, translator.getRegs(op.getMixedOutputShape()),
      [groups = op.getReassociationIndices()](View &view,
                                              Indices sizes) -> const char * {
        View source = view;
        view.sizes.assign(sizes.begin(), sizes.end());
        view.strides.assign(sizes.size(), 1);
        for (auto [sourceDim, group] : llvm::enumerate(groups)) {
          uint64_t innerSize = 1;
          for (int64_t dim : llvm::reverse(group)) {
            view.strides[dim] = int64_t(innerSize * source.strides[sourceDim]);
            innerSize *= sizes[dim];
          }
          if (innerSize != uint64_t(source.sizes[sourceDim]))
            return "the product of the output sizes differs from the source "
                   "dimension";
        }
        return nullptr;
      });
}

static void translateMetadata(Translator &translator,
                              memref::ExtractStridedMetadataOp op) {
  Descriptor source(translator, op.getSource());
  translator.defineFromRegs(
      op.getBaseBuffer(),
      {source.getBaseReg(), source.getBaseReg(), translator.getConstant(0)});
  translator.emitTo(translator.defineValue(op.getOffset()), {machine::divInt},
                    translator.emit({machine::subInt}, source.getOriginReg(),
                                    source.getBaseReg()),
                    translator.getConstant(getByteWidth(source.type)));
  for (auto [dim, size, stride] :
       llvm::enumerate(op.getSizes(), op.getStrides())) {
    translator.defineAlias(size, source.getSizeReg(dim));
    translator.defineAlias(stride, source.getStrideReg(dim));
  }
}

/// The result is poison unless the first element is aligned.
static void translateAssumeAlignment(Translator &translator,
                                     memref::AssumeAlignmentOp op) {
  Descriptor source(translator, op.getMemref());
  Reg remainder =
      translator.emit({machine::andInt}, source.getOriginReg(),
                      translator.getConstant(op.getAlignment() - 1));
  Reg isAligned =
      translator.emit(machine::getIntegerComparison("eq", ScalarType::I64),
                      remainder, translator.getConstant(0));
  Descriptor result(translator.defineValue(op), source.type);
  translator.copy(result.firstReg, source.firstReg,
                  translator.countRegisters(op.getType()));
  translator.emitTo(result.getOriginReg(), {machine::select}, isAligned,
                    source.getOriginReg(), translator.createRegisters());
}

void addMemRefViewOps(OpTable &table) {
  table.add("memref.cast", translateCast);
  table.addIdentity("memref.memory_space_cast");
  table.add(translateAssumeAlignment);
  table.add(translateSubView);
  table.add(translateReinterpretCast);
  table.add(translateView);
  table.add(translateMemRefTranspose);
  table.add(translateCollapse);
  table.add(translateExpand);
  table.add(translateMetadata);
}

} // namespace redcheck::oracle
