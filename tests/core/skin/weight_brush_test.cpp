#include "core/ik/bone_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/pose/poser.hpp"
#include "core/rig/bone_editing.hpp"
#include "core/rig/twist_bones.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/skin_rules.hpp"
#include "core/skin/variants.hpp"
#include "core/skin/weight_brush.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mapped_figure.hpp"
#include "tests/support/open_human.hpp"
#include "tests/support/update.hpp"

using namespace rigwright;
using namespace rigwright::test;

namespace {

void paintAt(Character& character, const Vec3& position, const WeightBrush& brush, const std::string& bone)
{
    WeightStroke stroke;
    const std::array picked{VertexPlace{0, vertexAt(character, character.meshes[0], position)}};
    for (int pass = 0; pass < 2; ++pass)
        stroke.dab(ShownSkin(character, Poser(character).pose()).grab(picked, 0.01));
    REQUIRE(stroke.paint(character, brush, boneNamed(character, bone)));
    update(character);
}

/// Along X, and mapped as an arm.
Character tubeArm()
{
    Character arm = skinnedArm();
    arm.mapping.nodes.push_back({.type = NodeType::Limb, .name = "Arm"});
    arm.mapping.nodes[0].kind = LimbKind::Arm;
    arm.mapping.nodes[0].extension = Chain{boneNamed(arm, "Upper"), boneNamed(arm, "Hand")};
    return arm;
}

Vec3 nearestVertex(const Character& character, const Vec3& point)
{
    const ShownSkin skin(character, Poser(character).pose());
    Vec3 nearest = skin[{0, 0}];
    for (VertexPlace place; skin.contains(place); ++place.vertex)
        if ((skin[place] - point).norm() < (nearest - point).norm())
            nearest = skin[place];
    return nearest;
}

} // namespace

TEST_CASE("The brush adds, subtracts and smooths one vertex, whose weights still sum to 1", "[brush]")
{
    Character arm = skinnedArm();
    const Vec3 top(0.3, 1.1, 0);
    REQUIRE(weightAt(arm, top, "Upper") == 1);

    paintAt(arm, top, {BrushMode::Add, 0.5, false}, "Hand");
    CHECK(weightAt(arm, top, "Hand") == Approx(0.5));
    CHECK(weightAt(arm, top, "Upper") == Approx(0.5));
    CHECK(weightAt(arm, {0.4, 1.1, 0}, "Upper") == 1);

    SECTION("subtracting gives it back")
    {
        paintAt(arm, top, {BrushMode::Subtract, 0.2, false}, "Hand");
        CHECK(weightAt(arm, top, "Upper") == Approx(0.6));
    }
    SECTION("what no other bone can take goes to the parent")
    {
        paintAt(arm, {2.9, 1.1, 0}, {BrushMode::Subtract, 0.25, false}, "Hand");
        CHECK(weightAt(arm, {2.9, 1.1, 0}, "Lower") == Approx(0.25));
    }
    SECTION("smoothing takes it towards its neighbours")
    {
        paintAt(arm, top, {BrushMode::Smooth, 1, false}, "Hand");
        CHECK(weightAt(arm, top, "Hand") < 0.01);
    }
    SECTION("a limit holds over the paint")
    {
        paintAt(arm, top, {BrushMode::Add, 0.2, false}, "Lower");
        REQUIRE(limitInfluences(arm, 2, 0));
        update(arm);
        CHECK(weightAt(arm, top, "Lower") == 0);
        CHECK(weightAt(arm, top, "Hand") == Approx(0.5));
    }
    SECTION("a deleted bone's paint goes to its parent")
    {
        REQUIRE(deleteBones(arm, std::array{boneNamed(arm, "Hand")}));
        update(arm);
        CHECK(weightAt(arm, top, "Lower") == Approx(0.5));
    }
    SECTION("a vertex that has gone is warned of")
    {
        arm.skin.edit().weightings[0].paint[0][0].at.x() = 99;
        update(arm);
        CHECK_THAT(messagesOf(skinProblems(arm)), Catch::Contains("1 of its painted vertices"));
    }
}

TEST_CASE_METHOD(OpenHuman, "A mirrored stroke paints the twin, and is saved", "[brush]")
{
    const Vec3 left = nearestVertex(hero, restInCharacter(hero)[boneNamed(hero, "LeftLowerLeg")].translation());
    const Vec3 right = nearestVertex(hero, left.cwiseProduct(Vec3(-1, 1, 1)));

    paintAt(hero, left, {BrushMode::Add, 0.7}, "LeftHand");

    const Character again = reopened(hero);
    CHECK(weightAt(again, left, "LeftHand") == Approx(0.7));
    CHECK(weightAt(again, right, "RightHand") == Approx(0.7));
    CHECK(weightAt(again, right, "LeftHand") == 0);
}

TEST_CASE("Twist bones take the skin by degrees, and a twisted wrist no longer pinches", "[twist]")
{
    Character arm = tubeArm();
    const auto thinnest = [&] {
        Character twisted = arm;
        REQUIRE(setTurnDegrees(twisted, boneNamed(arm, "Hand"), {150, 0, 0}));
        const ShownSkin skin(twisted, Poser(twisted).pose());
        double least = 1;
        for (VertexPlace place; skin.contains(place); ++place.vertex)
            least = std::min(least, std::hypot(skin[place].y() - 1, skin[place].z()));
        return least;
    };
    CHECK(thinnest() < 0.04);
    const Character before = arm;

    REQUIRE(addTwistBones(arm, std::array{boneNamed(arm, "Lower")}, 3));
    update(arm);

    CHECK(weightAt(arm, {1.4, 1.1, 0}, "Lower_twist1") == Approx(0.4).margin(1e-4));
    CHECK(weightAt(arm, {1.4, 1.1, 0}, "Lower_twist2") == Approx(0.6).margin(1e-4));
    CHECK(thinnest() > 0.09);
    const ShownSkin was(before, Poser(before).pose());
    const ShownSkin now(arm, Poser(arm).pose());
    for (VertexPlace place; was.contains(place); ++place.vertex)
        CHECK((was[place] - now[place]).norm() < 1e-5);
    CHECK_FALSE(addTwistBones(arm, std::array{boneNamed(arm, "Lower")}, 1));
}

TEST_CASE_METHOD(OpenHuman, "Twist bones are mirrored and saved, and leave a clip's joints where they were", "[twist]")
{
    hero.mapping.rollBones.clear();
    const PoseRequest walking{.clip = ClipTime{{}, 0.4}};
    const ModelPose before = Poser(hero).pose(walking).bones;

    REQUIRE(addTwistBones(hero, std::array{boneNamed(hero, "LeftLowerLeg")}, 2));
    Character again = reopened(hero);

    std::erase_if(again.meshes, [](const Mesh& mesh) { return mesh.name != "Trousers"; });
    CHECK(again.skeleton.size() == before.size() + 4);
    const Vec3 shin = restInCharacter(again)[boneNamed(again, "RightLowerLeg_twist2")].translation();
    CHECK(weightAt(again, nearestVertex(again, shin), "RightLowerLeg_twist2") > 0.7);
    const ModelPose after = Poser(again).pose(walking).bones;
    for (const BoneIndex bone : before.indices())
        CHECK((before[bone].translation() - after[bone].translation()).norm() < 1e-6);
}

TEST_CASE("Rigid meshes that share a bone are offered as a group that picks one", "[variants]")
{
    Character arm = skinnedArm();
    for (const auto& [mesh, bone] : {std::pair("axe", "Hand"), {"sword", "Hand"}, {"pad", "Upper"}}) {
        addObj(arm, mesh, boxObj({0, 0, 0}, 0.1));
        REQUIRE(setWeighting(arm, {mesh, WeightOrigin::OneBone, boneNamed(arm, bone)}));
    }
    update(arm);

    arm.body.variants = suggestedGroups(arm);

    CHECK(arm.body.variants == std::vector{VariantGroup{"Hand", VariantMode::PickOne, {{"axe"}, {"sword"}}}});
    CHECK(suggestedGroups(arm).empty());
}
