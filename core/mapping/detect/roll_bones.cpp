#include "core/mapping/detect/roll_bones.hpp"

#include "core/mapping/detect/degree.hpp"

namespace rigwright::detect {
namespace {

/// Extra joints in both segments of a limb can only be twist bones. Those that were placed in the flesh and not on the
/// bone's axis are a little crooked, so they may bend this many times the Roll Max Angle.
constexpr double twistPatternAllowance = 5;

/// A twist bone is this near its segment's axis, as a share of the segment's length.
constexpr double offAxis = 0.08;
/// Enough for any twist chain; it bounds the work on a hierarchy that is all branches.
constexpr std::size_t longestTwistChain = 32;

struct Segment {
    Vec3 from;
    Vec3 to;

    /// 0 at `from` and 1 at `to`; unset for a point that is not on the segment.
    [[nodiscard]] std::optional<double> placeOf(const Vec3& point) const
    {
        const Vec3 along = to - from;
        const double length = along.norm();
        if (length < negligible)
            return std::nullopt;
        const double place = (point - from).dot(along) / (length * length);
        const bool on = place > -0.06 && place < 1.06 && (point - from - place * along).norm() < offAxis * length;
        return on ? std::optional(place) : std::nullopt;
    }
};

/// The twist bones of the side branch at `top`, if it is one of this segment's.
std::vector<BoneIndex> twistChain(const Figure& figure, BoneIndex top, const Segment& segment, LimbKind kind)
{
    const auto place = segment.placeOf(figure[top].at);
    if (!place)
        return {};
    std::vector<BoneIndex> chain = mainPath(figure, top, longestTwistChain);
    if (isBareTip(figure, chain.back()) && chain.size() > 1)
        chain.pop_back();
    const auto off = std::ranges::find_if(chain, [&](BoneIndex bone) { return !segment.placeOf(figure[bone].at); });

    // At a joint there are also controls, fingers and feathers, so a branch there must have skin and keep to the axis.
    const bool inside = *place > 0.1 && *place < 0.9;
    const bool small = figure[top].reach < 0.7 * (segment.to - segment.from).norm();
    if (inside ? off != chain.end() && !small : off != chain.end() || figure[top].bare || kind == LimbKind::Wing)
        return {};
    chain.erase(off, chain.end());
    return chain;
}

} // namespace

bool rollsInLine(const Figure& figure, const Appendage& limb, std::size_t place, bool twoBoned)
{
    const auto [root, middle, end, quality] = limb.joints;
    if (place == middle)
        return false;
    const std::span points(limb.points);
    const double bend = angleBetween(points[place] - points[place - 1], points[place + 1] - points[place]);
    const bool zeroLength =
        std::min((points[place] - points[place - 1]).norm(), (points[place + 1] - points[place]).norm()) < negligible;
    const double most = toRadians(figure.evidence.character.detection.rollMaxAngleDegrees);
    const bool pattern = middle > root + 1 && end > middle + 1;
    if (zeroLength)
        return most > 0;
    if (place > root && place < end && (twoBoned || (pattern && bend < most)))
        return bend < most * (pattern ? twistPatternAllowance : 1);
    // A hock that happens to be straight at rest shows itself in motion.
    const BoneIndex bone = limb.bones[place];
    return bend < most && !bendInClips(figure.evidence, limb.bones[place - 1], bone,
                                       safeInverse(figure.pose[bone]) * points[place + 1]);
}

std::vector<BoneIndex> rollBonesBeside(const Figure& figure, std::span<const BoneIndex> path,
                                       std::span<const Vec3> ikPoints, LimbKind kind)
{
    // An upper arm's twist bone may hang from the clavicle, and a thigh's from the pelvis.
    std::vector<BoneIndex> branches;
    const auto addBranches = [&](BoneIndex bone, std::optional<BoneIndex> onPath) {
        std::ranges::copy_if(figure[bone].children, std::back_inserter(branches),
                             [&](BoneIndex child) { return child != onPath; });
    };
    if (const auto socket = figure[path.front()].parent)
        addBranches(*socket, path.front());
    for (std::size_t i = 0; i + 1 < path.size() && (figure[path[i]].at - ikPoints.back()).norm() > negligible; ++i)
        addBranches(path[i], path[i + 1]);

    std::vector<BoneIndex> rollBones;
    for (const BoneIndex branch : branches) {
        for (std::size_t i = 1; i < std::min(ikPoints.size(), longestTwistChain); ++i) {
            if (const auto chain = twistChain(figure, branch, {ikPoints[i - 1], ikPoints[i]}, kind); !chain.empty()) {
                rollBones.insert(rollBones.end(), chain.begin(), chain.end());
                break;
            }
        }
    }
    return rollBones;
}

} // namespace rigwright::detect
