#include "core/ik/bone_edits.hpp"
#include "core/io/save_character.hpp"
#include "core/skin/auto_skin.hpp"
#include "core/skin/skin_edits.hpp"
#include "core/skin/variants.hpp"
#include "core/skin/vertex_grab.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/skin/capsule_tool.hpp"
#include "widgets/skin/channel_editor.hpp"
#include "widgets/viewport/scene_view.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QAction>
#include <QLabel>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct Skinner : Editor {
    SceneView& view() const { return find<SceneView>("sceneView"); }
    const Stage& stage() const { return window().currentPage()->stage(); }
    QPoint pixelOf(const Vec3& point) const { return view().camera().project(point).value().toPoint(); }
    void trigger(const char* action) const { window().findChild<QAction*>(action)->trigger(); }
    void toggleInView(const char* action) const
    {
        window().findChild<Viewport*>()->findChild<QAction*>(action)->trigger();
    }
    void select(const std::string& bone) const
    {
        document().selectBones({boneNamed(character(), bone)});
        settle();
    }
    QColor colourAt(const Vec3& point) const
    {
        return view().grabFramebuffer().pixelColor(pixelOf(point) * view().devicePixelRatio());
    }

    void addMeshFile(const std::string& name, const std::string& text)
    {
        answerFile(folder().write(name, text));
        click("addMesh");
        waitForTasks();
    }
};

/// The bare arm in the Skin mode, seen from the front, with the tube added.
struct ArmSkinner : Skinner {
    ArmSkinner()
    {
        Character arm = bareArm();
        arm.options.space = {Vec3::UnitY(), Vec3::UnitZ(), 1, 0};
        REQUIRE(saveCharacter(arm, folder() / "arm.rigw"));
        open(folder() / "arm.rigw");
        showTab("Rig");
        showTab("Skin");
        addMeshFile("tube.obj", tubeObj());
        view().setView(StandardView::Front);
    }

    void skinTube()
    {
        click("skinAutomatically");
        waitForTasks();
    }
};

bool isRed(const QColor& colour)
{
    return colour.red() > 2 * colour.green() && colour.red() > 2 * colour.blue();
}

bool isGreen(const QColor& colour)
{
    return colour.green() > 2 * colour.red() && colour.green() > 2 * colour.blue();
}

} // namespace

TEST_CASE_METHOD(ArmSkinner, "An added mesh is skinned by dragging a capsule over the heat map", "[skin]")
{
    toggleInView("showBones");
    CHECK(find<QLabel>("meshStatus").text() == "248 vertices, which no bone moves yet.");
    showTab("Falloff");
    select("Lower");
    click("hasFalloff");
    click("useCapsules");
    CHECK(isRed(colourAt({1.5, 1.03, 0})));
    const QColor unreached = colourAt({2.5, 1.03, 0});
    CHECK(unreached.blue() > 2 * unreached.green());

    const auto handles = CapsuleTool(document(), stage()).handles(view().camera());
    const auto outer = std::ranges::find_if(handles, [](const CapsuleTool::Handle& handle) {
        return handle.end == &BoneSkinning::atEnd && handle.part == CapsuleTool::Part::Outer;
    });
    const int steps = document().undoStack().count();
    dragMouse(view(), pixelOf(outer->position), pixelOf(outer->position + 0.4 * outer->stretch));
    const BoneSkinning dragged = *character().boneSettings[boneNamed(character(), "Lower")].skinning;
    CHECK(dragged.atEnd.outer == Approx(0.75).margin(0.02));
    CHECK(dragged.atPivot.outer == 0.35);
    CHECK(isRed(colourAt({2.5, 1.03, 0})));
    CHECK(document().undoStack().count() == steps + 1);
    document().undoStack().undo();
    CHECK(weightAt(character(), {2.5, 1.1, 0}, "Lower") == 0);

    showTab("Mesh");
    QTest::mouseClick(&find<QWidget>("unreachedToNearest"), Qt::LeftButton, {}, {6, 10});
    CHECK(weightAt(character(), {3, 1.1, 0}, "Lower") == 1);
    type("meshPositionY", "0.5");
    CHECK(weightAt(character(), {3, 1.6, 0}, "Lower") == 1);
}

TEST_CASE_METHOD(ArmSkinner, "The falloff channel is shaped with the mouse", "[skin]")
{
    skinTube();
    showTab("Falloff");
    choose("falloffType", "Channel");
    const double before = weightAt(character(), {1.1, 1.1, 0}, "Upper");
    auto& channel = find<ChannelEditor>("falloffChannel");
    dragMouse(channel, channel.pixelOf({0.5, 0.5}).toPoint(), channel.pixelOf({0.85, 0.95}).toPoint());
    REQUIRE(character().skin->falloff.channel.size() == 1);
    const ChannelPoint point = character().skin->falloff.channel[0];
    CHECK(point.across == Approx(0.85).margin(0.02));
    CHECK(weightAt(character(), {1.1, 1.1, 0}, "Upper") > before + 0.05);
    QTest::mouseClick(&channel, Qt::RightButton, {}, channel.pixelOf(point).toPoint());
    CHECK(character().skin->falloff.channel.empty());
}

TEST_CASE_METHOD(ArmSkinner, "Skin that is dragged at a bend is keyed to it, and the key can be gone back to", "[skin]")
{
    skinTube();
    showTab("Smartskin");
    select("Lower");
    click("addSmartskin");
    choose("smartDrive", "Z angle");
    type("smartTurnZ", "60");
    click("smartVertexTool");
    const Vec3 front(0.5, 1, 0.1);
    dragMouse(view(), pixelOf(front), pixelOf(front + Vec3(0, 0.3, 0)));

    const VertexPlace place{0, vertexAt(character(), character().meshes[0], front)};
    const auto height = [&] { return ShownSkin(character(), stage().posed())[place].y(); };
    CHECK(height() == Approx(1.3).margin(0.02));
    type("smartTurnZ", "30");
    CHECK(height() == Approx(1.15).margin(0.01));

    auto& keys = find<QTreeWidget>("smartKeys");
    REQUIRE(keys.topLevelItemCount() == 2);
    CHECK(keys.topLevelItem(1)->text(1) == "50%");
    QTest::mouseClick(keys.viewport(), Qt::LeftButton, {}, keys.visualItemRect(keys.topLevelItem(1)).center());
    settle();
    CHECK(height() == Approx(1.3).margin(0.02));

    click("smartMoveTool");
    select("Hand");
    const BoneIndex hand = boneNamed(character(), "Hand");
    const Vec3 wrist = stage().pose()[hand].translation();
    dragMouse(view(), pixelOf(wrist), pixelOf(wrist + Vec3(0.2, 0, 0)));
    CHECK(stage().pose()[hand].translation().x() == Approx(wrist.x() + 0.2).margin(0.02));
    click("removeSmartKey");
    CHECK(height() == Approx(1));
}

TEST_CASE_METHOD(ArmSkinner, "A Boolean Cutter cuts the shaded model in its own material, and follows the pose",
                 "[skin]")
{
    for (const char* action : {"showBones", "showGround"})
        toggleInView(action);
    click("showHeatMap");
    click("mesh-solid");
    folder().write("paint.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n");
    addMeshFile("block.obj", "mtllib paint.mtl\nusemtl red\n" + boxObj({2.4, 1.4, 0}, 0.28));
    addMeshFile("knife.obj", "mtllib paint.mtl\nusemtl green\n" + boxObj({2.68, 1.5, 0.28}, 0.12));
    select("Hand");
    choose("weightOrigin", "One bone");
    const Vec3 block(2.3, 1.5, 0);
    const Vec3 notch(2.62, 1.5, 0);
    const Vec3 air(2.74, 1.5, 0);
    REQUIRE(isGreen(colourAt(air)));
    // Where lines cross, their colour depends on the order of drawing, so only what they cover is compared.
    click("mesh-hidden");
    const QImage background = view().grabFramebuffer();
    click("mesh-wireframe");
    const auto covered = [&] {
        const QImage shown = view().grabFramebuffer();
        std::vector<bool> pixels;
        for (int y = 0; y < shown.height(); ++y)
            for (int x = 0; x < shown.width(); ++x)
                pixels.push_back(shown.pixel(x, y) != background.pixel(x, y));
        return pixels;
    };
    const std::vector<bool> wireframe = covered();
    REQUIRE(std::ranges::count(wireframe, true) > 500);

    trigger("booleanCutter");
    CHECK((covered() == wireframe));
    click("mesh-solid");
    CHECK(isRed(colourAt(block)));
    CHECK(isGreen(colourAt(notch)));
    CHECK_FALSE(isGreen(colourAt(air)));
    CHECK_FALSE(isRed(colourAt(air)));

    REQUIRE(document().edit("Turn", [](Character& edited) {
        return setTurnDegrees(edited, boneNamed(edited, "Hand"), {0, 0, 20});
    }));
    CHECK(isRed(colourAt({2.66, 1.45, 0})));
    CHECK(isGreen(colourAt({2.47, 1.64, 0})));
}

TEST_CASE_METHOD(ArmSkinner, "A mesh that cannot be read is refused, and nothing changes", "[skin]")
{
    const Character before = character();
    addMeshFile("bad.obj", "v 0 0 0\nf 1 2 3\n");
    CHECK_THAT(toast(), Catch::Contains("bad.obj") && Catch::Contains("line 2"));
    CHECK(character() == before);
}

TEST_CASE_METHOD(Skinner, "Capsules over the heat map", "[.pictures]")
{
    open(sampleFile("human"));
    showTab("Rig");
    showTab("Skin");
    REQUIRE(document().edit("Skin", [](Character& edited) {
        Status status;
        for (const std::string& mesh : meshNamesOf(edited))
            status = status.and_then([&] { return skinAutomatically(edited, mesh); });
        return status;
    }));
    showTab("Falloff");
    trigger("showIkPlanes");
    view().setView(StandardView::Front);
    select("LeftUpperLeg");
    photograph("falloff.png");
}

TEST_CASE_METHOD(ArmSkinner, "A stroke of the brush on a bent arm is one undo step", "[skin]")
{
    skinTube();
    REQUIRE(document().edit("Bend", [](Character& edited) {
        return setTurnDegrees(edited, boneNamed(edited, "Lower"), {0, 0, 90});
    }));
    showTab("Paint");
    view().frameAll();
    select("Upper");
    const int steps = document().undoStack().count();

    dragMouse(view(), pixelOf({1, 1.4, 0.1}), pixelOf({1, 1.7, 0.1}));

    CHECK(weightAt(character(), {1.5, 1, 0.1}, "Upper") == Approx(0.5).margin(0.01));
    CHECK(document().undoStack().count() == steps + 1);
    document().undoStack().undo();
    CHECK(weightAt(character(), {1.5, 1, 0.1}, "Upper") == 0);
}
