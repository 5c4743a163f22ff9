#include "core/mapping/detect/bend_planes.hpp"

#include "core/mapping/ik_plane.hpp"

#include <cmath>

namespace rigwright::detect {
namespace {

/// A bend this sharp is meant, whichever way it goes.
constexpr double clearBend = toRadians(20);
/// A lesser one may be knock knees or a locked elbow, so it counts only if it goes roughly the expected way.
constexpr double slightBend = toRadians(3);

std::optional<Vec3> planeInClips(const Figure& figure, std::span<const BoneIndex> bones, std::span<const Vec3> points)
{
    if (bones.size() < 2 || points.size() < 3)
        return std::nullopt;
    const auto normal =
        bendInClips(figure.evidence, bones[0], bones[1], safeInverse(figure.pose[bones[1]]) * points[2]);
    return normal ? std::optional(normalInModel({bones[0], bones[0], *normal}, figure.pose)) : std::nullopt;
}

Vec3 choosePlane(const Figure& figure, std::span<const BoneIndex> bones, std::span<const Vec3> points,
                 const Vec3& natural)
{
    if (const auto bent = bendNormal(points, clearBend))
        return *bent;
    const Vec3 along = directionOr(points.back() - points.front(), Vec3::Zero());
    const Vec3 expected =
        directionOr(rejectFrom(planeInClips(figure, bones, points).value_or(natural), along), natural);
    const auto slight = bendNormal(points, slightBend);
    return slight && slight->dot(expected) > std::cos(toRadians(30)) ? *slight : expected;
}

} // namespace

Vec3 naturalPlane(const View& view, NodeType type, LimbKind kind, const Vec3& directionInFigure)
{
    const Mat3 turn = view.viewFromFigure.linear();
    return turn.transpose() * naturalNormal(type, kind, turn * directionInFigure);
}

Vec3 limbPlane(const View& view, const LimbParts& limb, LimbKind kind)
{
    const Vec3 natural = naturalPlane(view, NodeType::Limb, kind, limb.ikPoints.back() - limb.ikPoints.front());
    if (kind == LimbKind::Head || kind == LimbKind::Tail)
        return natural;
    return choosePlane(view.figure, limb.ikBones, limb.ikPoints, natural);
}

Vec3 digitPlane(const View& view, const Digit& digit, std::span<const Digit> all, LimbKind kind)
{
    const Vec3 direction = digit.points.back() - digit.points.front();
    Vec3 natural = naturalPlane(view, NodeType::Effector, kind, direction);
    if (kind == LimbKind::Arm && all.size() > 2 && &digit != all.data()) {
        // The back of a hand faces up when the arm is out, and outwards when it hangs.
        const Vec3 along = directionOr(direction, -view.axes.up);
        const Vec3 back = view.axes.up + view.axes.left() * std::copysign(1.0, view.place(digit.points.front()).x());
        const Vec3 knuckles =
            directionOr(rejectFrom(all.back().points.front() - all[1].points.front(), along), natural);
        natural = knuckles * std::copysign(1.0, knuckles.dot(back.cross(along)));
    }
    return choosePlane(view.figure, digit.run.extension, digit.points, natural);
}

} // namespace rigwright::detect
