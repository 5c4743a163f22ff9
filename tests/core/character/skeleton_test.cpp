#include "core/character/hierarchy.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

using namespace rigwright;
using namespace rigwright::test;

TEST_CASE("Each scale inheritance mode places a grandchild as worked by hand", "[skeleton]")
{
    // The root doubles X. Its child is turned a quarter about Z, and the grandchild is 1 along the child's X.
    const auto [inheritance, expected] = GENERATE(table<ScaleInheritance, Vec3>({
        {ScaleInheritance::Full, {2, 1, 0}},
        {ScaleInheritance::PerAxis, {2, 2, 0}},
    }));
    Skeleton skeleton;
    const BoneIndex root = skeleton.add(makeBone("root", {}, {.scale = {2, 1, 1}}));
    const BoneIndex child = skeleton.add(makeBone("child", root, {{1, 0, 0}, rotationAbout({0, 0, 1}, toRadians(90))}));
    const BoneIndex tip = skeleton.add(makeBone("tip", child, {{1, 0, 0}}));
    skeleton[child].inheritance = inheritance;

    CHECK(toModel(skeleton, restPose(skeleton))[tip].translation().isApprox(expected));
}

TEST_CASE("Segment scale compensation moves a child but does not scale it", "[skeleton]")
{
    Skeleton skeleton;
    const BoneIndex root = skeleton.add(makeBone("root", {}, {.scale = {3, 3, 3}}));
    const BoneIndex child = skeleton.add(makeBone("child", root, {{0, 1, 0}}));
    const BoneIndex tip = skeleton.add(makeBone("tip", child, {{0, 1, 0}}));
    skeleton[child].inheritance = ScaleInheritance::None;

    CHECK(toModel(skeleton, restPose(skeleton))[tip].translation().isApprox(Vec3(0, 4, 0)));
}

TEST_CASE("toLocal undoes toModel under any scale, mirror and inheritance", "[skeleton][property]")
{
    const auto seed = GENERATE(range(0u, 50u));
    CAPTURE(seed);
    std::mt19937 random(seed);
    Skeleton skeleton = randomSkeleton(random, 12);
    for (Bone& bone : skeleton) {
        bone.parentFromBone.scale = Vec3::Ones() + 0.5 * randomVector(random);
        bone.parentFromBone.scale.y() *= randomBelow(random, 4) == 0 ? -1 : 1;
        bone.inheritance = static_cast<ScaleInheritance>(randomBelow(random, 3));
    }
    const Affine modelFromSource = toAffine({randomVector(random), randomRotation(random), Vec3::Constant(0.01)});

    const Pose local = toLocal(skeleton, toModel(skeleton, restPose(skeleton), modelFromSource), modelFromSource);

    for (const BoneIndex bone : skeleton.indices()) {
        CHECK(toAffine(local[bone]).isApprox(toAffine(skeleton[bone].parentFromBone), 1e-8));
        CHECK(local[bone].scale.isApprox(skeleton[bone].parentFromBone.scale, 1e-8));
    }
}

TEST_CASE("A hierarchy agrees with the parent links it was built from", "[skeleton][property]")
{
    const auto seed = GENERATE(range(0u, 20u));
    CAPTURE(seed);
    std::mt19937 random(seed);
    const Skeleton skeleton = randomSkeleton(random, 20);
    const Hierarchy hierarchy(skeleton);

    for (const BoneIndex top : skeleton.indices())
        for (const BoneIndex bone : skeleton.indices()) {
            const bool below = descendsFrom(skeleton, bone, top);
            CHECK(hierarchy.descendsFrom(bone, top) == below);
            CHECK(std::ranges::count(hierarchy.subtree(top), bone) == (below ? 1 : 0));
            CHECK(pathBetween(skeleton, top, bone).empty() != below);
        }
}
