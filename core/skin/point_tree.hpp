#pragma once

#include "core/math/vector.hpp"

#include <optional>
#include <span>
#include <vector>

namespace rigwright {

/// A k-d tree, for finding the nearest of many points.
class PointTree {
public:
    explicit PointTree(std::span<const Vec3f> points);

    /// Its place among the points given; unset if none is within `reach`.
    [[nodiscard]] std::optional<std::uint32_t> nearest(const Vec3f& to, float reach) const;

private:
    /// The middle node of each run splits it in two.
    struct Node {
        Vec3f point;
        std::uint32_t place = 0;
        int axis = 0;
    };

    std::vector<Node> m_nodes;
    Eigen::AlignedBox3f m_bounds;
};

} // namespace rigwright
