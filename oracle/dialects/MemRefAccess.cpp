#include "oracle/dialects/MemRefAccess.h"

#include "machine/IntegerOps.h"
#include "machine/MemoryOps.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Interfaces/AlignmentAttrInterface.h"
#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Address;
using machine::Storage;
using machine::Thread;
using machine::View;

void defineView(Translator &translator, Value result, Regs indices,
                ViewBuilder buildView) {
  Descriptor descriptor(translator.defineValue(result),
                        translator.getScalarType(result));
  Type type = result.getType();
  translator.emitNative([=, valueType = translator.getValueType(type),
                         indices = std::move(indices),
                         buildView = std::move(buildView)](machine::Value *regs,
                                                           Thread &thread) {
    auto indexValues = readIndices(regs, thread, indices);
    std::optional<View> view =
        indexValues ? buildView(regs, thread, *indexValues) : std::nullopt;
    if (!view)
      return false;
    if (llvm::any_of(view->sizes, [](int64_t size) { return size < 0; }))
      return thread.failAtCurrentPc("a size is negative");
    view->type = descriptor.type;
    if (!valueType.acceptsLayout(
            {view->getOffset(), view->sizes, view->strides}))
      return thread.failAtCurrentPc("the memref is not a " + debugString(type));
    descriptor.writeView(regs, *view);
    return true;
  });
}

static MemRefLayout
computeLayoutWithSizes(const ValueType &type,
                       std::span<const int64_t> dynamicSizes) {
  std::vector<int64_t> sizes = type.shape;
  size_t dynamicIndex = 0;
  for (int64_t &size : sizes)
    if (size == kDynamic)
      size = dynamicSizes[dynamicIndex++];
  return type.computeLayout(std::move(sizes));
}

void defineMemRefFromAddress(Translator &translator, Value result, Reg address,
                             Regs dynamicSizes) {
  defineView(translator, result, std::move(dynamicSizes),
             [type = translator.getValueType(result.getType()),
              address](const machine::Value *regs, Thread &, auto sizes) {
               return createView(regs[address].bits, type.type,
                                 computeLayoutWithSizes(type, sizes));
             });
}

void defineAllocation(Translator &translator, Value result,
                      ValueRange dynamicSizes, Storage storage) {
  defineView(translator, result, translator.getRegs(dynamicSizes),
             [type = translator.getValueType(result.getType()),
              storage](const machine::Value *, Thread &thread,
                       auto sizes) -> std::optional<View> {
               MemRefLayout layout = computeLayoutWithSizes(type, sizes);
               if (llvm::any_of(sizes, [](int64_t size) { return size < 0; }))
                 return createView(0, type.type, layout);
               Address address = thread.execution->allocate(
                   layout.getExtent(), getByteWidth(type.type), storage);
               if (!address)
                 return std::nullopt;
               if (storage == Storage::Stack)
                 thread.stack.push_back(address);
               return createView(address, type.type, layout);
             });
}

void defineWorkgroupMemRef(Translator &translator, Value result,
                           const void *key) {
  if (!cast<MemRefType>(result.getType()).hasStaticShape())
    translator.throwUnsupported(
        "dynamically sized workgroup memory is not supported");
  ValueType type = translator.getValueType(result.getType());
  MemRefLayout layout = computeLayoutWithSizes(type, {});
  View view = createView(0, type.type, layout);
  Reg address = translator.emitWorkgroupArray(
      key, view.type, translator.getConstant(layout.getExtent()));
  // Every thread executes this, so use VM instructions instead of a slower
  // native callback.
  Regs descriptor = {address,
                     translator.emit({machine::addInt}, address,
                                     translator.getConstant(view.origin)),
                     translator.getConstant(view.sizes.size())};
  for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides))
    descriptor.append(
        {translator.getConstant(size), translator.getConstant(stride)});
  translator.defineFromRegs(result, descriptor);
}

void emitRelease(Translator &translator, Value memref, Storage storage) {
  translator.emitNative([descriptor = Descriptor(translator, memref),
                         storage](machine::Value *regs, Thread &thread) {
    std::optional<View> view = descriptor.readView(regs, thread);
    if (!view)
      return false;
    machine::Memory &memory = thread.execution->memory;
    const machine::Allocation *allocation = memory.getAllocation(view->base);
    if (!allocation)
      return thread.failAtCurrentPc("the memory is already freed");
    // The caller may transfer ownership of an argument to the function.
    if (allocation->storage != storage &&
        allocation->storage != Storage::Argument)
      return thread.failAtCurrentPc(
          "the memory was not allocated by the matching alloc op");
    memory.release(view->base);
    return true;
  });
}

void emitCopy(Translator &translator, Value source, Value target) {
  translator.emitNative([sourceDescriptor = Descriptor(translator, source),
                         targetDescriptor = Descriptor(translator, target)](
                            machine::Value *regs, Thread &thread) {
    std::optional<View> sourceView = sourceDescriptor.readView(regs, thread);
    std::optional<View> targetView = targetDescriptor.readView(regs, thread);
    if (!sourceView || !targetView)
      return false;
    if (sourceView->sizes != targetView->sizes)
      return thread.failAtCurrentPc(
          "the shapes of the source and the target differ");
    if (!thread.execution->consumeSteps(getElementCount(sourceView->sizes)))
      return false;
    std::vector<Address> sourceAddresses;
    forEachAddress(*sourceView, [&](Address address) {
      sourceAddresses.push_back(address);
      return true;
    });
    // The order in which elements are copied is unspecified, so the result must
    // not depend on it.
    llvm::DenseSet<Address> sourceAddressSet;
    if (machine::getBaseAddress(sourceView->origin) ==
        machine::getBaseAddress(targetView->origin))
      sourceAddressSet.insert_range(sourceAddresses);
    size_t index = 0;
    return forEachAddress(*targetView, [&](Address address) {
      Address sourceAddress = sourceAddresses[index++];
      if (address != sourceAddress && sourceAddressSet.contains(address))
        return thread.failAtCurrentPc("the source and the target overlap");
      std::optional<machine::Value> value =
          loadValue(thread, sourceAddress, sourceView->type);
      return value && storeValue(thread, address, targetView->type, *value);
    });
  });
}

void emitFill(Translator &translator, Value value, Value target) {
  translator.emitNative([valueReg = translator.getReg(value),
                         descriptor = Descriptor(translator, target)](
                            machine::Value *regs, Thread &thread) {
    std::optional<View> view = descriptor.readView(regs, thread);
    return view &&
           thread.execution->consumeSteps(getElementCount(view->sizes)) &&
           forEachAddress(*view, [&](Address address) {
             return storeValue(thread, address, view->type, regs[valueReg]);
           });
  });
}

Reg emitElementAddress(Translator &translator, Value memref,
                       ArrayRef<Reg> subscripts) {
  Descriptor descriptor(translator, memref);
  Op step{.run = machine::applySubscript,
          .imm = int32_t(getByteWidth(descriptor.type))};
  Reg address = descriptor.getOriginReg();
  for (auto [dim, subscript] : llvm::enumerate(subscripts))
    address =
        translator.emit(step, address, subscript, descriptor.getSizeReg(dim));
  return address;
}

void emitAlignmentCheck(Translator &translator, Operation *op, Value memref,
                        ArrayRef<Reg> subscripts) {
  llvm::MaybeAlign alignment =
      cast<AlignmentAttrOpInterface>(op).getMaybeAlign();
  if (!alignment)
    return;
  if (alignment->value() > INT32_MAX)
    translator.throwUnsupported(
        "alignments of 2 GiB or more are not supported");
  // A masked access may start out of bounds, so the subscripts are not checked.
  Descriptor descriptor(translator, memref);
  Reg offset = translator.getConstant(0);
  for (auto [dim, subscript] : llvm::enumerate(subscripts))
    offset = translator.emit({machine::addInt}, offset,
                             translator.emit({machine::mulInt}, subscript,
                                             descriptor.getStrideReg(dim)));
  Reg byteOffset =
      translator.emit({machine::mulInt}, offset,
                      translator.getConstant(getByteWidth(descriptor.type)));
  translator.emitWithoutResult(
      {.run = machine::checkAlignment, .imm = int32_t(alignment->value())},
      translator.emit({machine::addInt}, descriptor.getOriginReg(),
                      byteOffset));
}

const Global &declareGlobal(Translator &translator, memref::GlobalOp global) {
  if (auto it = translator.globals.find(global); it != translator.globals.end())
    return it->second;
  MemRefType type = global.getType();
  if (global.isExternal() || !type.getLayout().isIdentity())
    translator.throwUnsupported("external globals and globals with a "
                                "non-identity layout are not supported");
  Global buffer{translator.createRegisters(),
                translator.getScalarType(type),
                type.getShape().vec(),
                std::nullopt,
                global.getConstant() ? Storage::Constant : Storage::Global,
                isa<ModuleOp>(global->getParentOp()) ? global.getName().str()
                                                     : ""};
  if (auto elements = dyn_cast<ElementsAttr>(global.getInitialValueAttr()))
    buffer.contents = translator.convertConstant(elements);
  return translator.globals.insert({global, std::move(buffer)}).first->second;
}

Regs emitLaneSubscripts(Translator &translator, Regs start, Type type,
                        int64_t lane) {
  auto vector = dyn_cast<VectorType>(type);
  if (!vector || lane == 0)
    return start;
  if (size_t(vector.getRank()) > start.size())
    translator.throwUnsupported("the vector rank exceeds the memref rank");
  SmallVector<int64_t> position =
      delinearize(lane, computeStrides(vector.getShape()));
  for (auto [subscript, offset] :
       llvm::zip(llvm::reverse(start), llvm::reverse(position)))
    if (offset)
      subscript = translator.emit({machine::addInt}, subscript,
                                  translator.getConstant(offset));
  return start;
}

void emitLoadElements(Translator &translator, Value result, Value memref,
                      const Regs &subscripts) {
  Op load = machine::load(translator.getScalarType(memref));
  Reg dst = translator.defineValue(result);
  for (int64_t lane :
       llvm::seq<int64_t>(translator.countRegisters(result.getType())))
    translator.emitTo(
        dst + lane, load,
        emitElementAddress(translator, memref,
                           emitLaneSubscripts(translator, subscripts,
                                              result.getType(), lane)));
}

void emitStoreElements(Translator &translator, Value value, Value memref,
                       const Regs &subscripts) {
  Op store = machine::store(translator.getScalarType(memref));
  for (int64_t lane :
       llvm::seq<int64_t>(translator.countRegisters(value.getType())))
    translator.emitWithoutResult(
        store,
        emitElementAddress(
            translator, memref,
            emitLaneSubscripts(translator, subscripts, value.getType(), lane)),
        translator.getReg(value) + lane);
}

} // namespace redcheck::oracle
