#include "render/bone_display.hpp"

#include "core/rig/skeleton_edits.hpp"
#include "render/camera.hpp"

#include <algorithm>

namespace rigwright {
namespace {

constexpr double reachPixels = 9;
constexpr QColor unmappedInViewport(0xE4, 0xE1, 0xD8); ///< The tree's grey would be lost against an untextured mesh.

QColor mix(const QColor& a, const QColor& b, float share)
{
    return QColor::fromRgbF(std::lerp(a.redF(), b.redF(), share), std::lerp(a.greenF(), b.greenF(), share),
                            std::lerp(a.blueF(), b.blueF(), share));
}

} // namespace

QColor colourOf(BoneState state, Side side)
{
    constexpr std::array<QRgb, 3> bySide{0xA283E8, 0x3F97F0, 0xEC6053};
    const QColor limb(bySide[toSize(side)]);
    switch (state) {
    case BoneState::Unmapped:
        break;
    case BoneState::Pelvis:
        return 0xE3A92F;
    case BoneState::Spine:
        return 0x55B86B;
    case BoneState::LimbAuxiliary:
        return mix(limb, Qt::black, 0.3F);
    case BoneState::LimbExtension:
        return limb;
    case BoneState::EffectorAuxiliary:
        return mix(limb, Qt::gray, 0.5F);
    case BoneState::EffectorExtension:
        return mix(limb, Qt::white, 0.35F);
    }
    return 0x8A8F98;
}

QColor colourOf(const BoneUse& use)
{
    return use.roll ? QColor(0x2FBFB4) : colourOf(use.state, use.side);
}

QColor selectionColour()
{
    return 0xFFE94D;
}

Bounds boneBounds(const Skeleton& skeleton, const ModelPose& pose, std::span<const BoneIndex> bones)
{
    Bounds bounds;
    for (const BoneIndex bone : bones) {
        bounds.extend(pose[bone].translation());
        bounds.extend(pose[bone] * skeleton[bone].endInBone.value_or(Vec3::Zero()));
    }
    return bounds;
}

BoneDisplay::BoneDisplay(const Character& character, const ModelPose& pose, double size)
    : m_skeleton(character.skeleton), m_pose(pose), m_size(size), m_bones(includedBones(character))
{
    const auto hidden = [&](BoneIndex bone) { return character.boneSettings[bone].flags.hidden; };
    const auto added = [&](BoneIndex bone) { return character.boneSettings[bone].origin->added; };
    for (const BoneIndex bone : m_bones) {
        const auto parent = m_skeleton[bone].parent;
        if (parent && bone != character.options.startBone && !hidden(*parent))
            m_shafts.push_back({*parent, bone, pose[bone].translation(),
                                added(bone) || added(*parent) ? std::optional(false) : std::nullopt});
        if (const auto& end = m_skeleton[bone].endInBone; end && !hidden(bone))
            m_shafts.push_back(
                {bone, std::nullopt, pose[bone] * *end, added(bone) ? std::optional(true) : std::nullopt});
    }
    std::erase_if(m_bones, hidden);
}

void BoneDisplay::draw(Overlay& overlay, const PerBone<BoneUse>& uses, std::span<const BoneIndex> highlighted) const
{
    PerBone<QColor> colours(m_skeleton.size());
    for (const BoneIndex bone : m_bones)
        colours[bone] = uses[bone].node || uses[bone].roll ? colourOf(uses[bone]) : unmappedInViewport;
    for (const BoneIndex bone : highlighted)
        colours[bone] = selectionColour();

    // A chain's own shaft is solid. A bone's other children get a line, so a hand or a head is not a thicket.
    PerBone<bool> continues(m_skeleton.size(), false);
    PerBone<int> shaftCount(m_skeleton.size(), 0);
    const auto inChain = [&](const Shaft& shaft) {
        return shaft.child && uses[shaft.bone].node && uses[shaft.bone].node == uses[*shaft.child].node;
    };
    for (const Shaft& shaft : m_shafts) {
        continues[shaft.bone] = continues[shaft.bone] || inChain(shaft);
        shaftCount[shaft.bone] += shaft.solid ? 0 : 1;
    }

    PerBone<double> jointRadii(m_skeleton.size(), 0.0035 * m_size);
    for (const Shaft& shaft : m_shafts) {
        const Vec3 start = m_pose[shaft.bone].translation();
        const double length = (shaft.end - start).norm();
        const bool mapped = uses[shaft.bone].node.has_value();
        const bool carriesMapped = shaft.child && uses[*shaft.child].node;
        const bool solid =
            mapped ? inChain(shaft) || shaftCount[shaft.bone] == 1 || (!continues[shaft.bone] && carriesMapped)
                   : m_skeleton[shaft.bone].type == BoneType::Joint && length < 0.3 * m_size;
        if (!shaft.solid.value_or(solid)) {
            QColor faint = colours[shaft.bone];
            faint.setAlpha(150);
            overlay.addLine(start, shaft.end, faint, 1.2F);
            continue;
        }
        const double radius = std::min(0.12 * length, (mapped || shaft.solid ? 0.014 : 0.008) * m_size);
        overlay.addBone(start, shaft.end, m_pose[shaft.bone].linear().rowwise().sum(), radius, colours[shaft.bone]);
        jointRadii[shaft.bone] = std::max(jointRadii[shaft.bone], 0.6 * radius);
        if (shaft.child)
            jointRadii[*shaft.child] = std::max(jointRadii[*shaft.child], 0.5 * radius);
    }
    for (const BoneIndex bone : m_bones) {
        // A selected joint is drawn larger, so that it shows where another shares its spot.
        const double swell = colours[bone] == selectionColour() ? 1.3 : 1;
        overlay.addSphere(m_pose[bone].translation(), jointRadii[bone] * swell, colours[bone]);
    }
}

std::vector<BoneIndex> BoneDisplay::bonesAt(const Camera& camera, QPointF pixel) const
{
    std::vector<std::pair<double, BoneIndex>> hits;
    const auto test = [&](BoneIndex bone, const Vec3& end, double handicap) {
        if (const double distance = camera.pixelsToSegment(pixel, m_pose[bone].translation(), end);
            distance < reachPixels)
            hits.emplace_back(handicap + distance, bone);
    };
    for (const BoneIndex bone : m_bones)
        test(bone, m_pose[bone].translation(), 0);
    for (const Shaft& shaft : m_shafts)
        test(shaft.bone, shaft.end, reachPixels);
    std::ranges::sort(hits);
    std::vector<BoneIndex> bones;
    for (const auto& [distance, bone] : hits)
        if (std::ranges::find(bones, bone) == bones.end())
            bones.push_back(bone);
    return bones;
}

} // namespace rigwright
