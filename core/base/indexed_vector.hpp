#pragma once

#include "core/base/ids.hpp"

#include <cassert>
#include <ranges>
#include <vector>

namespace rigwright {

/// A vector that takes only one kind of index, so that a table row or a node id cannot pick a bone by mistake.
template <class Index, class T>
class IndexedVector {
public:
    IndexedVector() = default;
    explicit IndexedVector(std::size_t size, const T& value = T()) : m_items(size, value) {}

    decltype(auto) operator[](Index index)
    {
        assert(contains(index));
        return m_items[toSize(index)];
    }
    decltype(auto) operator[](Index index) const
    {
        assert(contains(index));
        return m_items[toSize(index)];
    }

    Index add(T item)
    {
        m_items.push_back(std::move(item));
        return static_cast<Index>(m_items.size() - 1);
    }
    void reserve(std::size_t size) { m_items.reserve(size); }
    void resize(std::size_t size) { m_items.resize(size); }

    [[nodiscard]] std::size_t size() const { return m_items.size(); }
    [[nodiscard]] bool empty() const { return m_items.empty(); }
    [[nodiscard]] bool contains(Index index) const { return toSize(index) < m_items.size(); }

    /// Every index in order. Reverse it to visit children before their parents.
    [[nodiscard]] auto indices() const
    {
        return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(m_items.size())) |
               std::views::transform(&toIndex);
    }

    auto begin() { return m_items.begin(); }
    auto end() { return m_items.end(); }
    auto begin() const { return m_items.begin(); }
    auto end() const { return m_items.end(); }

    bool operator==(const IndexedVector&) const = default;

private:
    static Index toIndex(std::uint32_t position) { return static_cast<Index>(position); }

    std::vector<T> m_items;
};

template <class T>
using PerBone = IndexedVector<BoneIndex, T>;

} // namespace rigwright
