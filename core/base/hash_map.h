#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace lifescope {

// Abseil's flat_hash_map, made safe against a failed allocation.
//
// If abseil's own growth throws, the table is left corrupt, and even destroying it is undefined.
// So this grows first, into a second table, and abseil never finds the table full enough to grow.
template <typename Key, typename Value>
class HashMap {
  using Table = absl::flat_hash_map<Key, Value>;

 public:
  // Null if the key is absent. Valid until the next insertion.
  const Value* Find(const Key& key) const {
    const auto found = table_.find(key);
    return found == table_.end() ? nullptr : &found->second;
  }
  Value* Find(const Key& key) { return const_cast<Value*>(std::as_const(*this).Find(key)); }

  // Adds the entry unless the key is there. Returns the key's value, and whether it is new.
  std::pair<Value&, bool> Insert(const Key& key, Value value) {
    if (IsFull()) Grow();
    // Abseil cannot undo an insertion either, so a copy that may throw is made beforehand.
    const auto [entry, is_new] = table_.try_emplace(Key(key), std::move(value));
    return {entry->second, is_new};
  }

  void Erase(const Key& key) { table_.erase(key); }
  // Keeps the capacity.
  void Clear() { table_.erase(table_.begin(), table_.end()); }

  size_t size() const { return table_.size(); }
  // Whether the next insertion will double the table.
  bool IsFull() const { return table_.size() >= table_.capacity() * 3 / 4; }

  auto begin() const { return table_.begin(); }
  auto end() const { return table_.end(); }

 private:
  void Grow() {
    // Abseil may grow a table of fewer than 31 slots just to be rid of erased entries.
    Table larger(std::max<size_t>(table_.capacity() * 2, 31));
    larger.merge(table_);
    table_.swap(larger);
  }

  Table table_;
};

}  // namespace lifescope
