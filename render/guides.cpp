#include "render/guides.hpp"

#include "core/mapping/ik_plane.hpp"
#include "render/bone_display.hpp"

#include <algorithm>

namespace rigwright {
namespace {

void drawPlane(Overlay& overlay, const Skeleton& skeleton, const ModelPose& pose, const Chain& chain,
               const Vec3& fallbackEnd, QColor colour, bool selected)
{
    const Vec3 start = pose[chain.first].translation();
    Vec3 end = pose[chain.last].translation();
    if (chain.first == chain.last)
        end = skeleton[chain.last].endInBone ? Vec3(pose[chain.last] * *skeleton[chain.last].endInBone) : fallbackEnd;
    const Vec3 along = end - start;
    if (along.isZero())
        return;
    const Vec3 outward = directionOr(along.cross(normalInModel(chain, pose)), Vec3::Zero());
    double height = 0;
    for (const BoneIndex bone : bonesOf(skeleton, chain))
        height = std::max(height, (pose[bone].translation() - start).dot(outward));
    const Vec3 peak = start + along / 2 + outward * (height + 0.22 * along.norm());

    colour.setAlpha(selected ? 110 : 45);
    overlay.addPolygon(std::array{start, peak, end}, colour);
    colour.setAlpha(selected ? 255 : 130);
    overlay.addLine(start, peak, colour, 1);
    overlay.addLine(peak, end, colour, 1);
}

} // namespace

void drawIkPlanes(Overlay& overlay, const Character& character, const ModelPose& pose, std::span<const NodeId> selected)
{
    for (const MappingNode& node : character.mapping.nodes) {
        const bool chosen = std::ranges::find(selected, node.id) != selected.end();
        const bool bends = node.type == NodeType::Limb &&
                           (node.kind == LimbKind::Leg || node.kind == LimbKind::Arm || node.kind == LimbKind::Wing);
        if (!node.extension || node.type == NodeType::Pelvis || (!chosen && !bends))
            continue;
        const QColor colour = colourOf(node.type == NodeType::Spine ? BoneState::Spine : BoneState::LimbExtension,
                                       limbOf(character.mapping, node).side);
        const Vec3 start = pose[node.extension->first].translation();
        drawPlane(overlay, character.skeleton, pose, *node.extension, start, colour, chosen);
        if (chosen && node.auxiliary)
            drawPlane(overlay, character.skeleton, pose, *node.auxiliary, start, colour, chosen);
    }
}

QColor axisColour(int axis)
{
    constexpr std::array<QRgb, 3> colours{0xE5534B, 0x6CBF4A, 0x4C8DF0};
    return colours.at(static_cast<std::size_t>(axis));
}

void drawCharacterAxes(Overlay& overlay, const Vec3& origin, double length)
{
    for (int axis = 0; axis < 3; ++axis)
        overlay.addArrow(origin, origin + Vec3::Unit(axis) * length, axisColour(axis), 1.2F);
}

} // namespace rigwright
