#include "core/character/skinning.hpp"
#include "core/ik/goal_edits.hpp"
#include "core/mapping/detect/auto_map.hpp"
#include "core/pose/poser.hpp"
#include "core/project/validate.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"

#include <set>

using namespace rigwright;

TEST_CASE("Each sample walks in a loop with a foot always on the ground", "[samples]")
{
    const Character character = GENERATE(sampleHuman(), sampleAnimal());
    CAPTURE(character.name);
    REQUIRE(checkIntegrity(character));
    Poser poser(character);
    const auto poseAt = [&](double share) {
        return poser.pose({.clip = ClipTime{{}, share * character.clips[ClipIndex{}].duration}}).bones;
    };
    for (int step = 0; step < 16; ++step) {
        Bounds bounds;
        for (const Mesh& mesh : character.meshes)
            for (const Vec3& point : skinnedPositions(mesh, poseAt(step / 16.0), Affine::Identity()))
                bounds.extend(point);
        CHECK(bounds.min().y() == Approx(0).margin(0.012));
    }
    const BoneIndex last = character.skeleton.indices().back();
    CHECK(poseAt(0)[last].isApprox(poseAt(1)[last]));
    CHECK_FALSE(poseAt(0)[last].isApprox(poseAt(0.5)[last], 0.01));
}

TEST_CASE("Every bone of the human carries skin", "[samples]")
{
    const Character human = sampleHuman();
    std::set<BoneIndex> weighted;
    for (const Mesh& mesh : human.meshes)
        for (const Influence& influence : mesh.geometry->influences)
            if (influence.weight > 0.5f)
                weighted.insert(*mesh.joints[influence.joint].bone);
    CHECK(weighted.size() == human.skeleton.size());
}

TEST_CASE("Each sample crouches on planted feet and keeps that pose when it is mapped again", "[samples]")
{
    auto [character, legs] = GENERATE(std::pair(sampleHuman(), 2), std::pair(sampleAnimal(), 4));
    autoMap(character);
    const Posed standing = Poser(character).pose();
    const IkHandle& pelvis = *standing.handleOf(findPelvis(character.mapping)->id);
    REQUIRE(moveGoal(character, pelvis, pelvis.position * 0.8));
    autoMap(character);

    const Posed crouching = Poser(character).pose();

    CHECK(crouching.bones[pelvis.bone].translation().isApprox(pelvis.position * 0.8));
    CHECK(std::ranges::count_if(standing.handles, [&](const IkHandle& foot) {
              return foot.pinned && crouching.bones[foot.bone].isApprox(standing.bones[foot.bone], 1e-6);
          }) == legs);
}
