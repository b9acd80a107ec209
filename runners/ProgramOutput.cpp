#include "runners/ProgramOutput.h"

#include "mlir/ExecutionEngine/RunnerUtils.h"

#include <sstream>

namespace redcheck::runners {

namespace {

/// A scalar that is printed like the C++ type that MLIR's RunnerUtils uses for
/// it.
struct Element {
  ScalarType type;
  uint64_t bits;
};

std::ostream &operator<<(std::ostream &out, const Element &element) {
  if (isFloat(element.type))
    return out << decodeFloat(element.type, element.bits);
  if (element.type == ScalarType::I8)
    return out << char(element.bits);
  if (element.type == ScalarType::Index)
    return out << element.bits;
  return out << signExtend(element.bits, getBitWidth(element.type));
}

} // namespace

static void printMemRef(std::ostream &out, const Print &print) {
  const Buffer &buffer = print.value;
  std::vector<Element> elements;
  for (size_t index = 0; index < buffer.size(); ++index)
    elements.push_back({buffer.type, buffer.get(index)});
  auto rank = int64_t(buffer.shape.size());
  StridedMemRefType<Element, 0> descriptor{elements.data(), elements.data(),
                                           print.offset};
  DynamicMemRefType<Element> view(descriptor);
  view.rank = rank;
  view.sizes = buffer.shape.data();
  view.strides = print.strides.data();
  printMemRefMetaData(out, view);
  out << " data = \n";
  // MemRefDataPrinter would read an element of an empty memref, so skip it.
  bool needsBrackets = rank == 0 || elements.empty();
  out << (needsBrackets ? "[" : "");
  if (!elements.empty())
    impl::MemRefDataPrinter<Element>::print(
        out, elements.data(), rank, rank, 0, view.sizes,
        getRowMajorStrides(buffer.shape).data());
  out << (needsBrackets ? "]\n" : "\n");
}

std::string formatPrints(const std::vector<Print> &prints) {
  std::ostringstream out;
  for (const Print &print : prints) {
    out << print.text;
    const Buffer &value = print.value;
    if (print.style == Print::Style::MemRef)
      printMemRef(out, print);
    else if (print.style != Print::Style::Text)
      out << Element{print.style == Print::Style::Unsigned ? ScalarType::Index
                                                           : value.type,
                     value.get(0)};
  }
  return out.str();
}

} // namespace redcheck::runners
