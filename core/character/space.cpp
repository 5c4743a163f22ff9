#include "core/character/space.hpp"

#include <fmt/format.h>

namespace rigwright {
namespace {

/// `axis` made square to `fixed`. If the two are parallel it turns as `previous` did to become `fixed`.
Vec3 squareTo(const Vec3& fixed, const Vec3& previous, const Vec3& axis)
{
    const Vec3 squared = rejectFrom(axis, fixed);
    if (squared.norm() > 1e-6)
        return squared.normalized();
    return directionOr(rejectFrom(rotationBetween(previous, fixed) * axis, fixed), fixed.unitOrthogonal());
}

} // namespace

Affine characterFromSource(const SourceSpace& space)
{
    Mat3 sourceFromCharacter;
    sourceFromCharacter << space.up.cross(space.front), space.up, space.front;
    Affine matrix = Affine::Identity();
    matrix.linear() = sourceFromCharacter.transpose() * space.metresPerUnit;
    matrix.translation().y() = -space.groundHeight * space.metresPerUnit;
    return matrix;
}

SourceSpace overlay(SourceSpace space, const PartialSpace& fixed)
{
    if (fixed.up) {
        space.front = squareTo(*fixed.up, space.up, fixed.front.value_or(space.front));
        space.up = *fixed.up;
    } else if (fixed.front) {
        space.up = squareTo(*fixed.front, space.front, space.up);
        space.front = *fixed.front;
    }
    space.metresPerUnit = fixed.metresPerUnit.value_or(space.metresPerUnit);
    space.groundHeight = fixed.groundHeight.value_or(space.groundHeight);
    return space;
}

std::string axisName(const Vec3& axis)
{
    Eigen::Index longest = 0;
    if (axis.cwiseAbs().maxCoeff(&longest) > 1 - 1e-9)
        return {axis[longest] > 0 ? '+' : '-', static_cast<char>('X' + longest)};
    return fmt::format("{:.2f}, {:.2f}, {:.2f}", axis.x(), axis.y(), axis.z());
}

std::optional<Vec3> axisFromName(std::string_view name)
{
    const bool negative = name.starts_with('-');
    if (negative || name.starts_with('+'))
        name.remove_prefix(1);
    const std::size_t letter = name.size() == 1 ? std::string_view("xyzXYZ").find(name[0]) : std::string_view::npos;
    if (letter == std::string_view::npos)
        return std::nullopt;
    Vec3 axis = Vec3::Zero();
    axis[static_cast<Eigen::Index>(letter % 3)] = negative ? -1 : 1;
    return axis;
}

} // namespace rigwright
