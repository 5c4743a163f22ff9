#include "core/formats/common/files.hpp"
#include "core/formats/exchange/bound_rig.hpp"
#include "tests/core/io/exchange/exported.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/support/textures.hpp"

#include <atomic>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

// We cannot read USD, so these pin its text. scripts/check-exports has USD's own library read it.

TEST_CASE("A rig in character space moves and skins as its source does", "[exchange][usd]")
{
    Character human = smilingHuman();
    human.space.groundHeight = -3;
    const BoundRig rig = valueOf(makeBoundRig(human, characterFromSource(human.space)));

    Character bound{{.skeleton = rig.skeleton, .boneSettings = PerBone<BoneSettings>(rig.skeleton.size())}};
    Clip clip{.duration = rig.clips[0].duration, .motion = std::make_shared<const Motion>(rig.clips[0].motion)};
    std::vector<SkinJoint> joints;
    for (const BoneIndex bone : rig.skeleton.indices()) {
        clip.trackBones.emplace_back(bone);
        joints.push_back({bone, rig.bind[bone].inverse()});
        CHECK(rig.skeleton[bone].parentFromBone.scale.isOnes(1e-6));
    }
    bound.clips.add(clip);
    for (const BoundMesh& mesh : rig.meshes)
        bound.meshes.push_back({mesh.name, std::make_shared<const Geometry>(mesh.geometry), joints});
    CHECK(jointError(human, bound, 0.5) < 1e-5);
    CHECK(skinError(human, bound, 0.5) < 1e-5);
}

TEST_CASE("A .usda has its joints in metres, names as text, and a variant for each clip", "[exchange][usd]")
{
    Character arm{{.name = "1 \"arm\"", .space = {.up = Vec3::UnitZ(), .front = -Vec3::UnitY(), .metresPerUnit = 0.5}}};
    const BoneIndex root = arm.skeleton.add(makeBone("a:b", std::nullopt, {Vec3(0, 0, 4)}));
    const BoneIndex tip = arm.skeleton.add(makeBone("a\"b", root, {Vec3(1, 0, 0)}));
    arm.boneSettings.resize(2);
    const KeyedMotion motion{{{.translation = {.times = {0, 2}, .values = {Vec3f(1, 0, 0), Vec3f(3, 0, 0)}}}}};
    for (const char* name : {"Reach", "Rest"})
        arm.clips.add({name, 2, std::make_shared<const Motion>(motion), {tip}});
    const ScratchFolder folder;
    CHECK_THAT(messagesOf(valueOf(saveCharacter(arm, folder / "arm.usda"))), Contains("'jointNames' has them whole"));

    const std::string text = valueOf(readFile(folder / "arm.usda"));
    CHECK_THAT(text, Contains(R"(defaultPrim = "_1__arm_")") && Contains("endTimeCode = 60"));
    CHECK_THAT(text, Contains(R"(joints = ["a_b", "a_b/a_b_2"])") && Contains(R"(jointNames = ["a:b", "a\"b"])"));
    CHECK_THAT(text, Contains("60: [(0, 2, 0), (1.5, 0, 0)],"));
    for (const std::string clip : {"Reach", "Rest", "Rest_2"})
        CHECK_THAT(text, Contains("rel skel:animationSource = </_1__arm_/Clips/" + clip + ">"));
}

TEST_CASE("A .usda has blend shapes and the description, and its textures replace no other image", "[exchange][usd]")
{
    Character human = smilingHuman();
    const std::string png = pngImage();
    human.materials[MaterialIndex()].maps[MapKind::Colour] = mapOfImage("../skin.x", png);
    const ScratchFolder folder;
    const auto usersOwn = folder.write("hero_textures/skin.png", "painted by hand");
    for (int run = 0; run < 2; ++run)
        valueOf(saveCharacter(human, folder / "hero.usda"));

    CHECK(valueOf(readFile(usersOwn)) == "painted by hand");
    CHECK(valueOf(readFile(folder / "hero_textures/skin_2.png")) == png);
    CHECK_THAT(valueOf(readFile(folder / "hero.usda")),
               Contains("@./hero_textures/skin_2.png@") && Contains(R"(def BlendShape "Smile")") &&
                   Contains("blendShapeWeights.timeSamples") && Contains(R"(string crowdDescription = "{\")") &&
                   Contains(R"(blindData:names = ["Hips.mood", "Rig.age"])"));
}

TEST_CASE("A .usda that is stopped part way leaves no textures", "[exchange][usd]")
{
    Character human = smilingHuman();
    const std::string png = pngImage();
    human.materials[MaterialIndex()].maps[MapKind::Colour] = mapOfImage("skin.png", png);
    const ScratchFolder folder;
    std::atomic<bool> stopped = false;
    const auto stopOnceTexturesAreOut = [&](double) {
        if (exists(folder / "hero_textures/skin.png"))
            stopped = true;
    };

    CHECK_FALSE(saveCharacter(human, folder / "hero.usda", {stopOnceTexturesAreOut, [&] { return stopped.load(); }}));

    CHECK(stopped.load());
    CHECK(is_empty(folder.path()));
}
