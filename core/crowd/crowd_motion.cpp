#include "core/crowd/crowd_motion.hpp"

#include "core/character/skinning.hpp"
#include "core/math/swing_twist.hpp"
#include "core/retarget/binding.hpp"
#include "core/retarget/player.hpp"

#include <algorithm>

namespace rigwright::crowd {
namespace {

using namespace retarget;

/// In each bone's own space, the box round the skin that it mostly carries, or a margin where there is no skin at all.
PerBone<Bounds> skinBoxes(const Anatomy& body, double margin)
{
    const Character& character = body.rig.character();
    PerBone<Affine> fromRest;
    for (const Affine& bone : body.rig.rest())
        fromRest.add(safeInverse(bone));
    PerBone<Bounds> boxes(fromRest.size());
    for (const Mesh& mesh : character.meshes) {
        const auto points = skinnedPositions(mesh, body.rig.rest(), characterFromSource(character.space));
        for (std::size_t vertex = 0; vertex < points.size(); ++vertex)
            if (const auto bone = mesh.joints[mesh.geometry->influencesOf(vertex).front().joint].bone)
                boxes[*bone].extend(fromRest[*bone] * points[vertex]);
    }
    if (character.meshes.empty())
        for (const BoneIndex bone : body.rig.carriedBy(body.pelvis))
            for (const double side : {-margin, margin})
                boxes[bone].extend(Vec3::Constant(side * fromRest[bone].linear().col(0).norm()));
    return boxes;
}

Vec3 reachOver(const CrowdMotion& motion, std::size_t firstRow, const PerBone<Bounds>& boxes)
{
    Player player(motion.footage.plan, motion.rest);
    Vec3 reach = Vec3::Zero();
    for (std::size_t row = firstRow; row < motion.footage.plays.size(); ++row) {
        const ModelPose& pose = player.pose(static_cast<double>(row), stanceAt(Vec3::Zero()));
        for (const BoneIndex bone : pose.indices())
            if (const Bounds& box = boxes[bone]; !box.isEmpty())
                reach = reach.cwiseMax((pose[bone] * box.center()).cwiseAbs() +
                                       pose[bone].linear().cwiseAbs() * box.sizes() / 2);
    }
    return reach;
}

/// No clip is then played more than about an eighth too fast or too slow.
bool canShareLane(const Course& slower, const Course& faster)
{
    return faster.speed <= 1.25 * slower.speed && std::abs(unwind(faster.facing - slower.facing, 0)) < toRadians(45);
}

} // namespace

Result<CrowdMotion> makeCrowdMotion(const Character& character, std::span<const CrowdClip> clips,
                                    const Progress& progress)
{
    if (const Status ready = checkRetargeting(character, character, {}); !ready)
        return failure(ready.error());
    if (clips.empty())
        return refusal("a crowd needs a clip to play");
    const Anatomy body(character);
    auto takes = bindTakes(body, clips, progress.step(0, 0.9));
    if (!takes)
        return failure(takes.error());
    std::vector<Straightened> all;
    for (Take& take : *takes) {
        const Course course = straighten(take, body.legLength);
        all.push_back({std::move(take), course});
    }
    std::ranges::stable_sort(all, {}, [](const Straightened& each) { return each.course.speed; });

    Bounds box(Vec3(body.hips.x(), 0, body.hips.z()));
    for (const BoneIndex bone : body.rig.carriedBy(body.pelvis))
        box.extend(body.restPosition(bone));
    CrowdMotion motion{.footage = {all.front().take.plan},
                       .rest = body.rig.rest(),
                       .pelvis = body.pelvis,
                       .bodySize = std::max(box.sizes().maxCoeff(), body.legLength)};
    motion.footage.plan.rows.clear();
    const PerBone<Bounds> boxes = skinBoxes(body, 0.05 * motion.bodySize);
    for (auto first = all.begin(); first != all.end();) {
        if (progress.cancelled())
            return cancellation();
        const auto last = std::stable_partition(first, all.end(), [slowest = first->course](const Straightened& each) {
            return canShareLane(slowest, each.course);
        });
        Gait& gait = motion.gaits.emplace_back();
        gait.metresPerTick = (first->course.speed + std::prev(last)->course.speed) / 2 / ticksPerSecond;
        for (const Straightened& each : std::span(first, last))
            gait.weight += each.take.clip.weight;
        const std::size_t firstRow = motion.footage.plays.size();
        gait.reel = makeReel({first, last}, gait.metresPerTick, motion.footage);
        gait.reach = reachOver(motion, firstRow, boxes);
        first = last;
    }
    return motion;
}

} // namespace rigwright::crowd
