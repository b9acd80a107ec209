#include "machine/Assembler.h"

#include "core/Text.h"
#include "machine/ControlOps.h"

#include <algorithm>

namespace redcheck::machine {

std::string SourceLocation::format() const {
  if (line == 0)
    return std::string(opName);
  return concat(opName, " at ",
                column ? concat(line, ":", column) : concat("line ", line));
}

Assembler::Assembler() { getConstant(0); }

Reg Assembler::createRegisters(size_t count) {
  Reg first = program.registers.size();
  program.registers.resize(first + count);
  return first;
}

Reg Assembler::getConstant(uint64_t bits) {
  auto [entry, isNew] = constants.try_emplace(bits);
  if (isNew)
    initialize(entry->second = createRegisters(), bits);
  return entry->second;
}

void Assembler::initialize(Reg reg, uint64_t bits) {
  program.registers[reg].set(bits);
}

void Assembler::emitTo(Reg dst, Op op, Reg a, Reg b, Reg c) {
  program.code.push_back({op, dst, a, b, c});
  program.locations.push_back(location);
}

Reg Assembler::emit(Op op, Reg a, Reg b, Reg c) {
  Reg dst = createRegisters();
  emitTo(dst, op, a, b, c);
  return dst;
}

void Assembler::copy(Reg dst, Reg source, size_t count) {
  if (dst != source)
    for (size_t offset = 0; offset < count; ++offset)
      emitTo(dst + offset, {move}, source + offset);
}

void Assembler::emitParallelCopy(std::span<const Reg> dsts,
                                 std::span<const Reg> sources) {
  std::unordered_map<Reg, size_t> writeIndices;
  for (size_t index = 0; index < dsts.size(); ++index)
    writeIndices[dsts[index]] = index;
  std::vector<Reg> savedSources(sources.begin(), sources.end());
  for (size_t index = 0; index < savedSources.size(); ++index)
    if (auto write = writeIndices.find(savedSources[index]);
        write != writeIndices.end() && write->second < index)
      savedSources[index] = emit({move}, savedSources[index]);
  for (size_t index = 0; index < dsts.size(); ++index)
    copy(dsts[index], savedSources[index]);
}

void Assembler::emitNative(NativeFunction function) {
  emitWithoutResult(
      {.run = callNative, .imm = int32_t(program.natives.size())});
  program.natives.push_back(std::move(function));
}

Assembler::Label Assembler::createLabel() {
  labelPositions.push_back(-1);
  return {uint32_t(labelPositions.size() - 1)};
}

void Assembler::bind(Label label) {
  labelPositions[label.id] = int32_t(program.code.size());
}

void Assembler::emitJump(Label target, Op op, Reg a, Reg b, Reg c, Reg dst) {
  op.imm = int32_t(target.id);
  jumpPositions.push_back(int32_t(program.code.size()));
  emitTo(dst, op, a, b, c);
}

void Assembler::jumpTo(Label target) { emitJump(target, {jump}); }

void Assembler::emitIf(Reg condition, const std::function<void()> &body,
                       Flags flags) {
  Label endLabel = createLabel();
  emitJump(endLabel, {.run = jumpUnless, .flags = flags}, condition);
  body();
  bind(endLabel);
}

void Assembler::forEachScheduled(Reg count, Flags flags,
                                 const std::function<void(Reg)> &body) {
  SourceLocation loopLocation = location;
  Reg state = createRegisters(kScheduledLoopRegisters);
  Reg index = createRegisters();
  Label bodyLabel = createLabel();
  Label conditionLabel = createLabel();
  emitTo(state, {.run = beginScheduledLoop, .flags = flags}, count);
  jumpTo(conditionLabel);
  bind(bodyLabel);
  body(index);
  location = loopLocation;
  bind(conditionLabel);
  emitJump(bodyLabel, {.run = advanceScheduledLoop, .flags = flags}, state,
           count, 0, index);
}

Program Assembler::finish() && {
  for (int32_t position : jumpPositions) {
    int32_t &distance = program.code[position].imm;
    distance = labelPositions[distance] - position;
  }
  return std::move(program);
}

} // namespace redcheck::machine
