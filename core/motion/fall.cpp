#include "core/motion/fall.hpp"

#include "core/body/default_physics.hpp"
#include "core/body/drop_test.hpp"

namespace rigwright {

Result<Recording> recordFall(const Character& character, const ModelPose& pose,
                             std::span<const std::vector<float>> blendShapeWeights, const Progress& progress)
{
    constexpr double keysPerSecond = 30;
    const PerBone<BonePhysics> physics = physicsOf(character);
    auto ragdoll = Ragdoll::make(character, physics, dropPose(character, physics, pose));
    if (!ragdoll)
        return failure(ragdoll.error());

    Recording recording{.smooth = false, .keys = {keyOf(character, 0, ragdoll->pose(), blendShapeWeights)}};
    for (int key = 1; key <= dropSeconds * keysPerSecond && !ragdoll->settledAt(); ++key) {
        if (progress.cancelled())
            return cancellation();
        ragdoll->advance(1 / keysPerSecond);
        recording.seconds = key / keysPerSecond;
        recording.keys.push_back(keyOf(character, recording.seconds, ragdoll->pose(), blendShapeWeights));
        progress.report(recording.seconds / dropSeconds);
    }
    // It is known to rest only after it has lain still for a while.
    while (recording.keys.size() > 2 &&
           recording.seconds > ragdoll->settledAt().value_or(dropSeconds) + 1 / keysPerSecond) {
        recording.keys.pop_back();
        recording.seconds = recording.keys.back().seconds;
    }
    if (!checkRecording(character.skeleton, recording))
        return refusal("the ragdoll flew apart; look for masses or sizes far from their neighbours'");
    return recording;
}

} // namespace rigwright
