#include "core/mapping/detect/girdle_traits.hpp"

#include "core/mapping/detect/degree.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

double linkAfter(const Appendage& appendage, std::size_t place)
{
    return (appendage.points[place + 1] - appendage.points[place]).norm();
}

/// Skips leading bones that are short, or that only lead out from the midline.
std::size_t findStem(const Appendage& appendage)
{
    const std::vector<Vec3>& points = appendage.points;
    double longest = 0;
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
        longest = std::max(longest, linkAfter(appendage, i));
    std::size_t stem = 0;
    for (; stem < appendage.joints.root; ++stem) {
        const double aside = std::abs(appendage.midline.distanceTo(points[stem]));
        if (linkAfter(appendage, stem) > 0.45 * longest && aside > 0.15 * linkAfter(appendage, stem))
            break;
    }
    return stem;
}

double flatnessOf(const Figure& figure, const Appendage& appendage)
{
    double flatness = 0;
    double total = 0;
    for (std::size_t i = appendage.stem; i + 1 < appendage.points.size(); ++i) {
        if (figure[appendage.bones[i]].skin == 0)
            continue;
        const auto [width, thickness] =
            skinSection(figure, appendage.bones[i], appendage.points[i + 1] - appendage.points[i]);
        flatness += linkAfter(appendage, i) * ramp(ratio(width, thickness), 1.8, 3.5);
        total += linkAfter(appendage, i);
    }
    return ratio(flatness, total);
}

/// Adds `share` of each of the appendage's traits to the girdle's.
void addTraits(Girdle& girdle, const Figure& figure, const Appendage& appendage, double share)
{
    const std::span<const Vec3> points = std::span(appendage.points).subspan(appendage.stem);
    const double length = lengthOf(points);
    const double outer = lengthOf(std::span(appendage.points).subspan(appendage.joints.end));
    double segments = 0;
    double longestSideBranch = 0;
    bool hand = false;
    for (std::size_t i = appendage.stem; i < appendage.bones.size(); ++i) {
        const Joint& joint = figure[appendage.bones[i]];
        segments += i + 1 < appendage.points.size() && linkAfter(appendage, i) > 0.08 * length ? 1 : 0;
        if (joint.children.size() > 1 && !figure[joint.children[1]].bare)
            longestSideBranch = std::max(longestSideBranch, figure[joint.children[1]].reach);
        hand = hand || (i >= appendage.joints.middle && chainsOn(figure, appendage.bones[i]) >= 2 &&
                        figure[joint.children[0]].reach < 0.4 * length);
    }
    const double vane = ramp(ratio(longestSideBranch, length), 0.3, 0.5);

    girdle.length += share * length;
    girdle.segments += share * segments;
    girdle.jointed += share * appendage.joints.quality;
    girdle.straightness += share * ratio((points.back() - points.front()).norm(), length);
    girdle.outer += share * ratio(outer, length);
    girdle.hand += hand ? share * (1 - vane) : 0;
    girdle.vane += share * vane;
    girdle.flatness += share * flatnessOf(figure, appendage);
    girdle.skin += share * figure[appendage.bones.front()].skinBelow;
}

} // namespace

Girdle describeGirdle(const Figure& figure, std::vector<std::vector<BoneIndex>> paths, const Vec3& unitAcross)
{
    const Joint& first = figure[paths.front().front()];
    const Joint& last = figure[paths.back().front()];
    const bool fromParent = paths.size() == 1 && first.parent;
    const Vec3 middle = fromParent ? figure[*first.parent].at : Vec3((first.at + last.at) / 2);

    Girdle girdle{.socket = first.parent, .bare = first.bare && last.bare};
    for (std::vector<BoneIndex>& path : paths) {
        Appendage appendage{.points = pointsOf(figure, path), .midline = {unitAcross, unitAcross.dot(middle)}};
        appendage.bones = std::move(path);
        appendage.joints = fitLimb(figure, appendage.bones, appendage.midline);
        appendage.stem = findStem(appendage);
        for (const Pin& pin : figure.evidence.pinnedLimbs)
            if (figure.descendsFrom(pin.bone, appendage.bones.front()))
                appendage.pin = pin;
        addTraits(girdle, figure, appendage, 1 / static_cast<double>(paths.size()));
        girdle.members.push_back(std::move(appendage));
    }
    return girdle;
}

} // namespace rigwright::detect
