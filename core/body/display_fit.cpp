#include "core/body/shape_fit.hpp"
#include "core/character/skinning.hpp"

#include <algorithm>

namespace rigwright {
namespace {

/// The vertices that each bone moves most, or failing that those that it moves at all, along its joint's axes.
PerBone<Bounds> skinBounds(const Character& character, const PerBone<JointFrame>& frames)
{
    const ModelPose rest = toModel(character.skeleton, restPose(character.skeleton));
    PerBone<Bounds> led(frames.size());
    PerBone<Bounds> shared(frames.size());
    for (const Mesh& mesh : character.meshes) {
        const std::vector<Vec3> positions = skinnedPositions(mesh, rest, Affine::Identity());
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            const auto influences = mesh.geometry->influencesOf(vertex);
            for (const Influence& influence : influences) {
                const auto bone = influence.weight > 0.1F ? mesh.joints[influence.joint].bone : std::nullopt;
                if (bone && positions[vertex].allFinite())
                    (influence.weight > 0.8F * influences.front().weight ? led : shared)[*bone].extend(
                        frames[*bone].toJoint(positions[vertex]));
            }
        }
    }
    // One ring of a coarse mesh has no length, so the rings that the bone shares count too, and failing those its
    // length.
    for (const BoneIndex bone : frames.indices()) {
        const auto flat = [&] { return led[bone].sizes().z() < 0.3 * frames[bone].length; };
        if (led[bone].isEmpty() || flat())
            led[bone].extend(shared[bone]);
        if (!led[bone].isEmpty() && flat() && led[bone].contains(Vec3(0, 0, led[bone].center().z())))
            led[bone].extend(Vec3::Zero()).extend(Vec3(0, 0, frames[bone].length));
    }
    return led;
}

} // namespace

PerBone<DisplayShape> defaultDisplayShapes(const Character& character)
{
    const PerBone<JointFrame> frames = jointFrames(character);
    const PerBone<Bounds> skins = skinBounds(character, frames);
    const PerBone<BoneUse> uses = boneUses(character.skeleton, character.mapping);
    const bool bare = std::ranges::all_of(skins, [](const Bounds& skin) { return skin.isEmpty(); });
    const double size = sizeInSource(character);
    PerBone<DisplayShape> shapes;
    for (const BoneIndex bone : frames.indices()) {
        const bool skinned = !skins[bone].isEmpty();
        const Bounds box = skinned ? skins[bone] : alongBone(frames[bone], size);
        const Vec3 half = (box.sizes() / 2).cwiseMax(1e-3 * size);
        const bool mapped = character.mapping.nodes.empty() || (uses[bone].node && !uses[bone].roll);
        shapes.add({.enabled = bare ? mapped : skinned,
                    .shape = frames[bone].boxShape(Bounds(box.center() - half, box.center() + half))});
    }
    return shapes;
}

} // namespace rigwright
