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
    const auto aside = [&](std::size_t place) { return std::abs(appendage.midline.distanceTo(points[place])); };
    std::size_t stem = 0;
    for (; stem + 3 < points.size(); ++stem) {
        const double link = linkAfter(appendage, stem);
        const bool stub = link < 0.45 * std::max(linkAfter(appendage, stem + 1), linkAfter(appendage, stem + 2));
        const bool leadsOut = aside(stem) < 0.3 * aside(stem + 1) && aside(stem) < 0.15 * link;
        const bool carries = stem < appendage.joints.root && (stub || aside(stem) < 0.15 * link);
        if (!leadsOut && !carries)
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

/// Hair, cloth and plumes are many equal bones in a smooth line, where a limb has a few and bends or ends in a hand.
double strandLikeness(const Appendage& appendage)
{
    const std::span points = std::span(appendage.points).subspan(appendage.stem);
    if (points.size() < 4)
        return 0;
    double evenness = 1;
    double sharpest = 0;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec3 before = points[i] - points[i - 1];
        const Vec3 after = points[i + 1] - points[i];
        // The last bone's end may be a guess.
        if (i + 2 < points.size() || points.size() == 4)
            evenness = std::min(evenness, likeness(before.norm(), after.norm()));
        sharpest = std::max(sharpest, angleBetween(before, after));
    }
    return ramp(evenness, 0.55, 0.8) * ramp(sharpest, toRadians(35), toRadians(20)) * (points.size() == 4 ? 0.7 : 1);
}

/// Adds `share` of each of the appendage's traits to the girdle's.
void addTraits(Girdle& girdle, const Figure& figure, const Appendage& appendage, double share)
{
    const std::span<const Vec3> points = std::span(appendage.points).subspan(appendage.stem);
    const double length = lengthOf(points);
    const double outer = lengthOf(std::span(appendage.points).subspan(appendage.joints.end));
    double segments = 0;
    double longestSideBranch = 0;
    double fleshed = 0;
    bool hand = false;
    for (std::size_t i = appendage.stem; i < appendage.bones.size(); ++i) {
        const Joint& joint = figure[appendage.bones[i]];
        segments += i + 1 < appendage.points.size() && linkAfter(appendage, i) > 0.08 * length ? 1 : 0;
        fleshed += i + 1 < appendage.points.size() && joint.skin > 0 ? linkAfter(appendage, i) : 0;
        if (joint.children.size() > 1 && !figure[joint.children[1]].bare)
            longestSideBranch = std::max(longestSideBranch, figure[joint.children[1]].reach);
        hand = hand || (i >= appendage.joints.middle && chainsOn(figure, appendage.bones[i]) >= 2 &&
                        figure[joint.children[1]].reach < 0.4 * length);
    }
    const double vane = ramp(ratio(longestSideBranch, length), 0.3, 0.5);

    girdle.length += share * length;
    girdle.segments += share * segments;
    girdle.jointed += share * appendage.joints.quality;
    girdle.straightness += share * ratio((points.back() - points.front()).norm(), length);
    girdle.outer += share * ratio(outer, length);
    girdle.hand += hand ? share * (1 - vane) : 0;
    girdle.vane = girdle.members.empty() ? vane : std::min(girdle.vane, vane); // On one side only, it is a prop.
    girdle.strand += hand ? 0 : share * strandLikeness(appendage);
    girdle.fleshed += share * ratio(fleshed, length);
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
