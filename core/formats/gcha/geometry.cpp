#include "core/formats/gcha/geometry.hpp"

#include "core/formats/exchange/fit_to_format.hpp"
#include "core/formats/fbx/write/write_fbx.hpp"
#include "core/formats/gcha/flat_skeleton.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/loops.hpp"
#include "core/pose/plain_rig.hpp"

#include <algorithm>

namespace rigwright::gcha {

Character fitToGeometry(const Character& character, Diagnostics& losses)
{
    FormatSupport pair = fbxSupport(); // The .gcha answers for what is not geometry.
    pair.contents.insert({Content::CrowdDescription, Content::Variants, Content::Constraints, Content::Smartskin});
    return fitToFormat(character, pair, losses);
}

Character geometryOf(const Character& character)
{
    const FlatSkeleton flat = flatten(character);
    Character geometry{{.space = character.space}, {}, character.meshes, character.materials};
    for (const FlatJoint& bone : flat.bones)
        geometry.skeleton.add(
            makeBone(bone.name, bone.parent < 0 ? std::nullopt : std::optional(static_cast<BoneIndex>(bone.parent)),
                     bone.parentFromBone));
    geometry.boneSettings.resize(geometry.skeleton.size());
    geometry.notes = character.notes;

    const ModelPose rest = toModel(character.skeleton, restPose(character.skeleton));
    const ModelPose flatRest = toModel(geometry.skeleton, restPose(geometry.skeleton));
    for (Mesh& mesh : geometry.meshes) {
        for (SkinJoint& joint : mesh.joints) {
            const Affine sourceFromMesh = joint.bone ? rest[*joint.bone] * joint.boneFromMesh : joint.boneFromMesh;
            // Skin that is on none of these bones rides on the root, as it would otherwise be left behind.
            joint.bone = static_cast<BoneIndex>(joint.bone ? std::max(flat.numbers[*joint.bone], 0) : 0);
            joint.boneFromMesh = flatRest[*joint.bone].inverse() * sourceFromMesh;
        }
    }
    return geometry;
}

Character motionOf(Character character, const Clip& clip)
{
    const Seam seam = seamOf(character, clip);
    character.clips = {};
    character.clips.add(clip);
    PlainRig plain = makePlainRig(character).value();
    PlainClip& baked = plain.clips.front();
    std::erase_if(character.meshes, [&](const Mesh& mesh) {
        return std::ranges::none_of(baked.motion.blendShapes, [&](const BlendShapeTrack& track) {
            return track.mesh == mesh.name &&
                   std::ranges::any_of(track.weight.values, [](float weight) { return weight != 0; });
        });
    });
    for (Mesh& mesh : character.meshes)
        mesh.material.reset();
    Character motion = geometryOf(character);
    motion.attributes = character.attributes;
    motion.body.blindData = character.body.blindData;
    const FlatSkeleton flat = flatten(character);

    character.skeleton = std::move(plain.skeleton);
    Clip played{.name = clip.name,
                .duration = clip.duration,
                .motion = std::make_shared<const Motion>(std::move(baked.motion)),
                .timing = baked.timing};
    for (const BoneIndex bone : character.skeleton.indices())
        played.trackBones.emplace_back(bone);
    played = onWholeFrames(character, played, seam);

    const ModelPose rest = toModel(character.skeleton, restPose(character.skeleton));
    const ModelPose flatRest = toModel(motion.skeleton, restPose(motion.skeleton));
    ModelPose boneFromJoint = flatRest;
    for (const BoneIndex joint : flatRest.indices())
        if (const auto bone = flat.bones[toSize(joint)].bone)
            boneFromJoint[joint] = safeInverse(rest[*bone]) * flatRest[joint];
    const auto frameAt = [&](double seconds) {
        ClipFrame frame = frameOf(character.skeleton, played, seconds);
        const ModelPose posed = toModel(character.skeleton, frame.pose);
        ModelPose wanted = flatRest;
        for (const BoneIndex joint : wanted.indices())
            if (const auto bone = flat.bones[toSize(joint)].bone)
                wanted[joint] = posed[*bone] * boneFromJoint[joint];
        frame.pose = plainPose(motion.skeleton, std::move(wanted));
        // Rounding must not key a length or a scale that never changes.
        for (const BoneIndex joint : frame.pose.indices()) {
            const Transform& resting = motion.skeleton[joint].parentFromBone;
            if ((frame.pose[joint].translation - resting.translation).norm() * character.space.metresPerUnit < 1e-5)
                frame.pose[joint].translation = resting.translation;
            if (frame.pose[joint].scale.isOnes(1e-4))
                frame.pose[joint].scale.setOnes();
        }
        return frame;
    };
    Clip& written = motion.clips[motion.clips.add(
        clipFromFrames(motion.skeleton, evenTimes(played.duration, *played.timing.frameRate), frameAt, {}).value())];
    written.name = clip.name;
    written.timing = played.timing;
    return motion;
}

} // namespace rigwright::gcha
