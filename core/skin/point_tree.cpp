#include "core/skin/point_tree.hpp"

#include <algorithm>
#include <array>

namespace rigwright {
namespace {

struct TreeRun {
    std::size_t first = 0;
    std::size_t count = 0;
    float squaredGap = 0; ///< No point in it is nearer than this.
};

} // namespace

PointTree::PointTree(std::span<const Vec3f> points)
{
    m_nodes.reserve(points.size());
    for (std::uint32_t place = 0; place < points.size(); ++place) {
        if (points[place].allFinite()) {
            m_nodes.push_back({points[place], place});
            m_bounds.extend(points[place]);
        }
    }
    std::vector<std::pair<std::span<Node>, Vec3f>> runs{{m_nodes, m_bounds.sizes()}};
    while (!runs.empty()) {
        auto [nodes, sizes] = runs.back();
        runs.pop_back();
        if (nodes.size() < 2)
            continue;
        int axis = 0;
        sizes.maxCoeff(&axis);
        sizes[axis] /= 2;
        const std::size_t half = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Node& node) { return node.point[axis]; });
        nodes[half].axis = axis;
        runs.emplace_back(nodes.first(half), sizes);
        runs.emplace_back(nodes.subspan(half + 1), sizes);
    }
}

std::optional<std::uint32_t> PointTree::nearest(const Vec3f& to, float reach) const
{
    float best = reach * reach;
    if (m_nodes.empty() || m_bounds.squaredExteriorDistance(to) > best)
        return std::nullopt;
    std::optional<std::uint32_t> found;
    std::array<TreeRun, 34> waiting{{{0, m_nodes.size()}}}; // One for each level of the tree.
    for (std::size_t depth = 1; depth > 0;) {
        for (TreeRun run = waiting[--depth]; run.count > 0 && run.squaredGap <= best;) {
            const std::size_t half = run.count / 2;
            const Node& node = m_nodes[run.first + half];
            if (const float squared = (node.point - to).squaredNorm(); squared <= best) {
                best = squared;
                found = node.place;
            }
            const float beyond = to[node.axis] - node.point[node.axis];
            TreeRun own{run.first, half};
            TreeRun other{run.first + half + 1, run.count - half - 1};
            if (beyond > 0)
                std::swap(own, other);
            other.squaredGap = beyond * beyond;
            waiting[depth++] = other;
            run = own;
        }
    }
    return found;
}

} // namespace rigwright
