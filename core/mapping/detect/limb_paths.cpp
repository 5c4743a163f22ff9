#include "core/mapping/detect/limb_paths.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

/// The path from `top` that is built like `guide`, its twin's, and so keeps out of a prop that only this side holds.
std::vector<BoneIndex> pathLike(const Figure& figure, BoneIndex top, std::span<const BoneIndex> guide)
{
    std::vector<BoneIndex> path{top};
    for (const BoneIndex model : guide.subspan(1)) {
        const std::vector<BoneIndex>& children = figure[path.back()].children;
        const auto sameLink = [&](BoneIndex child) { return likeness(figure[child].link, figure[model].link); };
        const auto next = std::ranges::max_element(children, {}, [&](BoneIndex child) {
            return 4 * sameLink(child) + likeness(figure[child].extent, figure[model].extent);
        });
        if (next == children.end() || sameLink(*next) < 0.7)
            return 2 * path.size() > guide.size() ? path : pathFrom(figure, top);
        path.push_back(*next);
    }
    return path;
}

} // namespace

std::vector<BoneIndex> pathFrom(const Figure& figure, BoneIndex top)
{
    std::vector<BoneIndex> path = mainPath(figure, top);
    for (const Pin& pin : figure.evidence.pinnedLimbs) {
        // A pin on a finger or a twist bone names the limb that it is on, and is no reason to change course.
        const bool sideBranch = figure[pin.bone].reach < 0.4 * figure[top].reach;
        if (!figure.descendsFrom(pin.bone, top) || sideBranch)
            continue;
        path = pathBetween(figure.evidence.character.skeleton, top, pin.bone);
        path.pop_back();
        std::ranges::copy(mainPath(figure, pin.bone), std::back_inserter(path));
    }
    return path;
}

std::vector<std::vector<BoneIndex>> pathsOf(const Figure& figure, const Twins& twins)
{
    std::vector paths{pathFrom(figure, twins.first), pathFrom(figure, twins.second)};
    const double first = figure[twins.first].reach;
    const double second = figure[twins.second].reach;
    if (likeness(first, second) < 0.88) {
        const std::size_t longer = first > second ? 0 : 1;
        std::vector<BoneIndex> path = pathLike(figure, paths[longer].front(), paths[1 - longer]);
        // A twin that merely has one bone more keeps it.
        const std::vector<BoneIndex>& whole = paths[longer];
        if (path.back() != whole[std::min(path.size(), whole.size()) - 1] ||
            figure[path.back()].reach > 0.5 * std::min(first, second))
            paths[longer] = std::move(path);
    }
    return paths;
}

} // namespace rigwright::detect
