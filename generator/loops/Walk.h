#ifndef REDCHECK_GENERATOR_LOOPS_WALK_H
#define REDCHECK_GENERATOR_LOOPS_WALK_H

#include "generator/loops/Program.h"

#include <concepts>

/// `walk(node, visit)` traverses an AST in pre-order and calls `visit` on each
/// node whose type it accepts. `node` may be const.
namespace redcheck::generator {

template <typename Node, typename Type>
concept IsNode = std::same_as<std::remove_const_t<Node>, Type>;

template <typename Node>
void walk(Node &node, const auto &visit) {
  if constexpr (std::invocable<decltype(visit), Node &>)
    visit(node);
  auto walkChildren = [&](auto &...children) { (walk(children, visit), ...); };
  if constexpr (requires { node.begin(); }) {
    for (auto &element : node)
      walkChildren(element);
  } else if constexpr (requires { node.has_value(); }) {
    if (node)
      walkChildren(*node);
  } else if constexpr (IsNode<Node, Statement>) {
    std::visit(walkChildren, node.node);
    walkChildren(node.body, node.elseBody);
  } else if constexpr (IsNode<Node, Update>) {
    walkChildren(node.target, node.value);
  } else if constexpr (IsNode<Node, Value>) {
    if (node.kind == Value::Kind::Read)
      walkChildren(node.lvalue);
    if (node.kind == Value::Kind::Index || node.kind == Value::Kind::Division)
      walkChildren(node.indexExpr);
    walkChildren(node.operands);
  } else if constexpr (IsNode<Node, LValue>) {
    walkChildren(node.subscripts);
  } else if constexpr (IsNode<Node, Loop>) {
    walkChildren(node.lower, node.upper, node.step);
  } else if constexpr (IsNode<Node, Bound>) {
    walkChildren(node.value, node.limit);
  } else if constexpr (IsNode<Node, Branch>) {
    walkChildren(node.indexExpr, node.testedValue);
  } else if constexpr (IsNode<Node, IndexExpr>) {
    walkChildren(node.terms);
  }
}

/// Combines several lambdas into one overloaded visitor.
template <typename... Lambdas>
struct Visitor : Lambdas... {
  using Lambdas::operator()...;
};

} // namespace redcheck::generator

#endif
