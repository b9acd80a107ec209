#ifndef REDCHECK_LOWERING_QUARANTINE_H
#define REDCHECK_LOWERING_QUARANTINE_H

namespace redcheck::lowering {

/// Defers the release of the small heap blocks that this thread frees until the
/// object is destroyed. A pass that reads freed memory then behaves the same in
/// every process, regardless of the state of the heap.
class Quarantine {
public:
  Quarantine();
  Quarantine(const Quarantine &) = delete;
  Quarantine &operator=(const Quarantine &) = delete;
  ~Quarantine();
};

} // namespace redcheck::lowering

#endif
