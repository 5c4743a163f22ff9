#include "core/character/skinning.hpp"
#include "core/mapping/ik_plane.hpp"
#include "core/project/reload.hpp"
#include "core/project/validate.hpp"
#include "core/rig/renumber.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"

#include <map>
#include <set>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

Character unmapped(const Skeleton& skeleton)
{
    return {{.name = "Fresh",
             .source = {"fresh.fbx"},
             .skeleton = skeleton,
             .boneSettings = PerBone<BoneSettings>(skeleton.size())}};
}

/// Shallow bones first, which renumbers most of them. Those that stay keep their places.
Skeleton reorderedWithout(const Skeleton& skeleton, const std::set<std::string>& gone)
{
    const ModelPose model = toModel(skeleton, restPose(skeleton));
    std::multimap<std::size_t, BoneIndex> byDepth;
    for (const BoneIndex bone : skeleton.indices())
        if (!gone.contains(skeleton[bone].name))
            byDepth.emplace(pathBetween(skeleton, BoneIndex{0}, bone).size(), bone);
    Skeleton result;
    for (const BoneIndex bone : byDepth | std::views::values) {
        auto parent = skeleton[bone].parent;
        while (parent && gone.contains(skeleton[*parent].name))
            parent = skeleton[*parent].parent;
        result.add(makeBone(skeleton[bone].name, parent ? findBone(result, skeleton[*parent].name) : parent,
                            decompose(parent ? model[*parent].inverse() * model[bone] : model[bone])));
    }
    return result;
}

void checkSamePlanes(const Character& before, const Character& after)
{
    for (const MappingNode& node : before.mapping.nodes) {
        CAPTURE(node.name);
        CHECK(normalInModel(*nodeNamed(after, node.name).extension, restInCharacter(after))
                  .isApprox(normalInModel(*node.extension, restInCharacter(before)), 1e-6));
    }
}

Vec3 shinShapeCentre(const Character& character)
{
    const BoneIndex shin = boneNamed(character, "Shin_L");
    return restInCharacter(character)[shin] * character.boneSettings[shin].physics.value().shape.centreInBone;
}

} // namespace

TEST_CASE("Reloading the same skeleton changes only the mapping's origin", "[reload]")
{
    Character figure = editedFigure();
    Character fresh = unmapped(figure.skeleton);
    fresh.source = figure.source;
    const BoneMatch match = GENERATE(BoneMatch::ByName, BoneMatch::ById);

    const ReloadReport report = compareSkeletons(figure, fresh, match);
    const Character reloaded = carryOver(figure, fresh, match);

    CHECK(report.missingBones.empty());
    CHECK_FALSE(report.hierarchiesDiffer);
    CHECK(report.losses.empty());
    figure.mapping.origin = MappingOrigin::Reloaded;
    CHECK(reloaded == figure);
}

TEST_CASE("IK planes and shapes stay on the body when a reload changes order and axes and unit", "[reload][property]")
{
    const Character figure = editedFigure();
    Skeleton skeleton = reorderedWithout(mappedFigure(GENERATE(range(1U, 6U))).skeleton, {});
    const Quat zUp = rotationAbout(Vec3::UnitX(), toRadians(90));
    for (Bone& bone : skeleton) {
        const Transform& local = bone.parentFromBone;
        bone = makeBone(bone.name, bone.parent,
                        {local.translation * 100, bone.parent ? local.rotation : zUp * local.rotation});
    }

    const Character reloaded = carryOver(figure, unmapped(skeleton), BoneMatch::ByName);

    REQUIRE(checkIntegrity(reloaded));
    CHECK(reloaded.name == figure.name);
    CHECK(reloaded.space.up == Vec3::UnitZ());
    CHECK(reloaded.space.metresPerUnit == Approx(0.01));
    CHECK(reloaded.detection.pins.at(0).bone == boneNamed(reloaded, "Shin_L"));
    CHECK(reloaded.options.startBone == boneNamed(reloaded, "Hips"));
    CHECK(shinShapeCentre(reloaded).isApprox(shinShapeCentre(figure), 1e-6));
    checkSamePlanes(figure, reloaded);
}

TEST_CASE("An elbow's plane follows its arm into another pose and stays flipped if it was", "[reload]")
{
    Character figure = mappedFigure();
    const double sign = GENERATE(1.0, -1.0);
    Chain& arm = *findNode(figure.mapping, nodeNamed(figure, "Arm_L").id)->extension;
    arm.normalInFirst *= sign;
    Skeleton posed = figure.skeleton;
    posed[arm.first].source.saved.rotation *= rotationAbout(Vec3(1, 2, 3).normalized(), 1);

    const Character reloaded = carryOver(figure, unmapped(posed), BoneMatch::ByName);

    CHECK(reloaded.space.up == figure.space.up);
    CHECK(nodeNamed(reloaded, "Arm_L").extension->normalInFirst.isApprox(arm.normalInFirst));
}

TEST_CASE("Reloading by name trims or empties the chains whose bones are gone and says so", "[reload]")
{
    const Character figure = editedFigure();
    const Character fresh =
        unmapped(reorderedWithout(figure.skeleton, {"Tail1", "Tail2", "Shin_L", "Twist_L", "Hand_R"}));

    const ReloadReport report = compareSkeletons(figure, fresh, BoneMatch::ByName);
    const Character reloaded = carryOver(figure, fresh, BoneMatch::ByName);

    REQUIRE(checkIntegrity(reloaded));
    CHECK(report.missingBones == std::vector<std::string>{"Tail1", "Tail2", "Shin_L", "Twist_L", "Hand_R"});
    CHECK_THAT(messagesOf(report.losses), Contains("limb 'Rear'") && Contains("now runs from 'Arm_R' to 'Forearm_R'") &&
                                              Contains("pin is dropped") && Contains("settings are dropped") &&
                                              Contains("roll bone"));
    CHECK_FALSE(nodeNamed(reloaded, "Rear").extension);
    CHECK(chainNames(reloaded, nodeNamed(reloaded, "Arm_L").extension) == "Arm_L Forearm_L Hand_L");
    CHECK(chainNames(reloaded, nodeNamed(reloaded, "Arm_R").extension) == "Arm_R Twist_R Forearm_R");
    CHECK(reloaded.mapping.rollBones == std::vector{RollBone{boneNamed(reloaded, "Twist_R")}});
}

TEST_CASE("Reloading by id takes renamed bones and warns of another hierarchy", "[reload]")
{
    const Character figure = mappedFigure();
    Character renamed = unmapped(figure.skeleton);
    for (Bone& bone : renamed.skeleton)
        bone.name.insert(0, "rig:");
    const Character reordered = unmapped(reorderedWithout(figure.skeleton, {"Neck"}));

    const Character reloaded = carryOver(figure, renamed, BoneMatch::ById);

    CHECK(chainNames(reloaded, nodeNamed(reloaded, "Top").extension) == "rig:Neck rig:Head");
    CHECK_FALSE(compareSkeletons(figure, renamed, BoneMatch::ById).hierarchiesDiffer);
    CHECK(compareSkeletons(figure, reordered, BoneMatch::ById).hierarchiesDiffer);
    CHECK(checkIntegrity(carryOver(figure, reordered, BoneMatch::ById)));
    CHECK(checkIntegrity(carryOver(figure, renamed, BoneMatch::ByName)));
}

TEST_CASE("Relinking binds skin and clips by name and moves no vertex", "[reload]")
{
    const Character source = sampleHuman();
    const std::string gone = source.skeleton[BoneIndex{3}].name;
    Character project = unmapped(reorderedWithout(source.skeleton, {gone}));
    project.sourceMissing = true;
    const Skeleton kept = project.skeleton;

    const Diagnostics warnings = valueOf(relinkSource(project, source));

    REQUIRE(checkIntegrity(project));
    CHECK(project.skeleton == kept);
    CHECK_FALSE(project.sourceMissing);
    CHECK_THAT(messagesOf(warnings), Contains("its skeleton differs"));
    const auto was = skinnedPositions(source.meshes.at(0), restInCharacter(source), Affine::Identity());
    const auto is = skinnedPositions(project.meshes.at(0), restInCharacter(project), Affine::Identity());
    CHECK(std::ranges::equal(was, is, [](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-9; }));
    const auto posed = [&](const Character& character, const std::string& name) {
        return sampleClip(character.skeleton, character.clips[ClipIndex{0}], 0.3)[boneNamed(character, name)].rotation;
    };
    for (const Bone& bone : kept)
        if (source.skeleton[boneNamed(source, bone.name)].parent != BoneIndex{3})
            CHECK(posed(project, bone.name).angularDistance(posed(source, bone.name)) < 1e-6);
}

TEST_CASE("Relinking to an unrelated rig is refused and changes nothing", "[reload]")
{
    Character figure = mappedFigure();
    Skeleton other;
    other.add(makeBone("Wheel", {}, {}));

    CHECK_FALSE(relinkSource(figure, unmapped(other)));
    CHECK(figure == mappedFigure());
}

TEST_CASE("A rest pose taken from a clip follows that clip by name", "[reload]")
{
    const auto clipsNamed = [](std::initializer_list<const char*> names) {
        IndexedVector<ClipIndex, Clip> clips;
        for (const char* name : names)
            clips.add({.name = name});
        return clips;
    };
    Character figure = editedFigure(); // It rests in clip 2.
    replaceClips(figure, clipsNamed({"Walk", "Run", "Stand"}));

    replaceClips(figure, clipsNamed({"Stand", "Walk"}));
    CHECK(figure.options.rest->clipTime.value().clip == ClipIndex{0});

    replaceClips(figure, clipsNamed({"Walk"}));
    CHECK_FALSE(figure.clips.contains(figure.rest.clipTime.value().clip));

    replaceClips(figure, clipsNamed({"Walk", "Run", "Jump", "Stand"}));
    CHECK(figure.rest.clipTime.value().clip == ClipIndex{3});
}
