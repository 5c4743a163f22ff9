// Not tests: scripts/screenshots runs these to make the manual's pictures, in the current folder.
#include "core/ik/goal_edits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QAction>
#include <QPainter>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct Photographer : Editor {
    Photographer() { open(sampleFile("human")); }

    const Stage& stage() const { return window().currentPage()->stage(); }
    NodeId node(const char* name) const { return nodeNamed(character(), name).id; }
    IkHandle handle(const char* name) const { return *stage().posed().handleOf(node(name)); }

    void move(const char* name, const Vec3& metres) const
    {
        REQUIRE(document().edit(
            "Move", [&](Character& edited) { return moveGoal(edited, handle(name), handle(name).position + metres); }));
    }
};

} // namespace

TEST_CASE_METHOD(Photographer, "The Map workspace", "[.pictures]")
{
    document().selectNodes({node("LeftArm")});
    photograph("editor.png");
}

TEST_CASE_METHOD(Editor, "A mapping that is in doubt", "[.pictures]")
{
    open(folder().write("flat.bvh", flatFigureBvh()));
    waitForTasks();
    showTab("Auto-map");
    photograph("readings.png");
}

TEST_CASE_METHOD(Photographer, "The Rig workspace", "[.pictures]")
{
    showTab("Rig");
    move("Pelvis", {0.04, -0.2, -0.08});
    move("LeftArm", {-0.1, 0.55, 0.25});
    move("RightArm", {0.2, 0.1, 0.25});
    move("LeftLeg", {0.12, 0, 0.22});
    document().selectNodes({node("LeftLeg")});
    photograph("posing.png");
}

TEST_CASE_METHOD(Photographer, "The Body workspace", "[.pictures]")
{
    showTab("Body");
    QTest::mouseClick(&find<QWidget>("showAllLimits"), Qt::LeftButton, {}, {6, 10});
    click("physicsProperties");
    find<QWidget>("boneTable").window()->setGeometry(0, 480, 1366, 288);
    document().selectBones({boneNamed(character(), "UpperChest")});
    photograph("body.png");
}

TEST_CASE_METHOD(Photographer, "A wrist rolled a quarter turn without extraction and with it", "[.pictures]")
{
    showTab("Rig");
    showTab("Roll");
    click("mesh-solid");
    for (const char* guide : {"showBones", "showIkPlanes", "showAxes", "showGround", "selectTool"})
        window().findChild<QAction*>(guide)->trigger();
    const BoneIndex elbow = boneNamed(character(), "LeftForearm");
    const Vec3 forearm = (handle("LeftArm").end - stage().pose()[elbow].translation()).normalized();
    REQUIRE(document().edit("Roll", [&](Character& edited) {
        return turnGoal(edited, handle("LeftArm"), {toRadians(90), forearm});
    }));
    press(Qt::Key_1);
    document().selectBones({elbow, boneNamed(character(), "LeftHand")});
    press(Qt::Key_F);
    document().selectBones({});

    auto& view = find<SceneView>("sceneView");
    const QImage with = view.grabFramebuffer();
    QTest::mouseClick(&find<QWidget>("showRoll"), Qt::LeftButton, {}, {6, 10});
    const QImage without = view.grabFramebuffer();
    QImage both(2 * with.width(), with.height(), QImage::Format_RGB32);
    QPainter(&both).drawImage(0, 0, without);
    QPainter(&both).drawImage(with.width(), 0, with);
    REQUIRE(both.scaledToWidth(1100, Qt::SmoothTransformation).save("roll-extraction.png"));
}
