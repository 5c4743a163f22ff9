#include "core/ik/bone_edits.hpp"
#include "core/pose/poser.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QSlider>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct PoseEditor : Editor {
    PoseEditor()
    {
        open(sampleFile("human"));
        showTab("Rig");
        press(Qt::Key_1);
    }

    SceneView& view() const { return find<SceneView>("sceneView"); }
    const MappingNode& node(const char* name) const { return nodeNamed(character(), name); }
    const Affine& frame(const std::string& bone) const
    {
        return window().currentPage()->stage().pose()[boneNamed(character(), bone)];
    }
    Vec3 joint(const std::string& bone) const { return frame(bone).translation(); }
    QPoint pixelOf(const Vec3& point) const { return view().camera().project(point)->toPoint(); }
    double metresPerPixel() const { return view().camera().metresPerPixelAt(Vec3::Zero()); }

    void selectBone(const std::string& bone) const
    {
        document().selectBones({boneNamed(character(), bone)});
        settle();
    }
};

} // namespace

TEST_CASE_METHOD(PoseEditor, "A dragged hand follows the pointer and the drag is one undo step", "[posing]")
{
    const Vec3 rest = joint("LeftHand");
    dragMouse(view(), pixelOf(rest), pixelOf(rest) + QPoint(-40, -30));

    CHECK((joint("LeftHand") - rest - Vec3(-40, 30, 0) * metresPerPixel()).norm() < 1e-4);
    CHECK(document().undoStack().count() == 1);
    showTab("Map");
    CHECK(joint("LeftHand").isApprox(rest));
}

TEST_CASE_METHOD(PoseEditor, "An arrow moves the pelvis along its axis and pinned feet stay", "[posing]")
{
    const Vec3 hips = joint("Hips");
    const Vec3 foot = joint("LeftFoot");
    choose("goalNode", "Pelvis");
    const QPoint arrow = pixelOf(hips) + QPoint(45, 0);
    dragMouse(view(), arrow, arrow + QPoint(2, 25));
    CHECK((joint("Hips") - hips - Vec3(2, 0, 0) * metresPerPixel()).norm() < 1e-6);

    dragMouse(view(), pixelOf(joint("Hips")), pixelOf(joint("Hips")) + QPoint(0, 50));
    CHECK(joint("Hips").y() < hips.y() - 0.1);
    CHECK((joint("LeftFoot") - foot).norm() < 1e-4);

    click("resetPose");
    CHECK(joint("Hips").isApprox(hips));
}

TEST_CASE_METHOD(PoseEditor, "Escape abandons a drag in the viewport", "[posing]")
{
    const Vec3 rest = joint("LeftHand");
    const QPoint to = pixelOf(rest) + QPoint(-30, 0);
    QTest::mousePress(&view(), Qt::LeftButton, {}, pixelOf(rest));
    QTest::mouseMove(&view(), to);
    REQUIRE_FALSE(joint("LeftHand").isApprox(rest));

    QTest::keyClick(&view(), Qt::Key_Escape);
    QTest::mouseRelease(&view(), Qt::LeftButton, {}, to);

    CHECK(joint("LeftHand").isApprox(rest));
    CHECK_FALSE(document().isModified());
}

TEST_CASE_METHOD(PoseEditor, "The outer ring turns a bone by the angle dragged and Aim points it", "[posing]")
{
    const auto forearm = [&] { return Vec3(joint("LeftHand") - joint("LeftForearm")); };
    const Vec3 rest = forearm();
    selectBone("LeftForearm");
    press(Qt::Key_E);
    const QPoint elbow = pixelOf(joint("LeftForearm"));
    dragMouse(view(), elbow + QPoint(68, 0), elbow + QPoint(0, -68));
    CHECK(forearm().isApprox(rotationAbout(Vec3::UnitZ(), toRadians(90)) * rest, 0.03));

    press(Qt::Key_T);
    const Vec3 target = forearm().normalized() * 90 + Vec3(-120, 0, 0);
    dragMouse(view(), {20, 100}, {-100, 100});
    CHECK(angleBetween(forearm(), target) < 0.01);
}

TEST_CASE_METHOD(PoseEditor, "Typed angles are kept past a full turn", "[posing]")
{
    showTab("Bone");
    choose("posedBone", "LeftHand");
    choose("eulerOrder", "XYZ");
    type("turnY", "400");
    CHECK(turnDegreesOf(character(), boneNamed(character(), "LeftHand")) == Vec3(0, 400, 0));

    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(turnDegreesOf(character(), boneNamed(character(), "LeftHand")).isZero());
}

TEST_CASE_METHOD(PoseEditor, "Roll percentages are mirrored unless asked otherwise", "[posing]")
{
    showTab("Roll");
    choose("rollLimb", "LeftArm");
    type("lowerExtraction", "60");
    CHECK(node("RightArm").posing.lowerRoll.extraction == 0.6);

    QTest::mouseClick(&find<QWidget>("mirrorRoll"), Qt::LeftButton, {}, {6, 10});
    auto& slider = find<QSlider>("lowerExtractionSlider");
    const int steps = document().undoStack().count();
    const QPoint knob(slider.width() * 6 / 10 - 1, slider.height() / 2);
    dragMouse(slider, knob, knob - QPoint(slider.width(), 0));
    CHECK(node("LeftArm").posing.lowerRoll.extraction == 0.0);
    CHECK(node("RightArm").posing.lowerRoll.extraction == 0.6);
    CHECK(document().undoStack().count() == steps + 1);
}

TEST_CASE_METHOD(PoseEditor, "A roll bone is removed and added again from the eligible ones", "[posing]")
{
    const BoneIndex twist = boneNamed(character(), "LeftForearmTwist");
    showTab("Roll");
    selectBone("LeftForearmTwist");
    click("removeRollBone");
    CHECK_FALSE(findRollBone(character().mapping, twist));

    choose("eligibleRollBones", "LeftForearmTwist");
    click("addRollBone");
    type("rollShare", "0");
    CHECK(*findRollBone(character().mapping, twist) == RollBone{twist, 0.0});
}

TEST_CASE_METHOD(PoseEditor, "A stretched bone scales by the axes set in the list", "[posing]")
{
    choose("goalNode", "LeftArm");
    type("maxStretch", "2");
    dragMouse(view(), pixelOf(joint("LeftHand")), pixelOf(joint("LeftHand")) + QPoint(60, 60));
    const double ratio = frame("LeftForearm").linear().col(0).norm();
    REQUIRE(ratio > 1.1);

    showTab("Stretch");
    choose("stretchBone", "LeftForearm");
    click("addStretchBone");
    auto& list = find<QTreeWidget>("stretchBones");
    const int along = lengthAxisOf(character(), boneNamed(character(), "LeftForearm"));
    const int across = (along + 1) % 3;
    CHECK(list.topLevelItem(0)->font(along + 1).bold());
    const QPoint cell = list.visualRect(list.model()->index(0, across + 1)).center();
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, cell);
    QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, cell);

    CHECK(frame("LeftForearm").linear().col(across).norm() == Approx(1 / std::sqrt(ratio)));
}

TEST_CASE_METHOD(PoseEditor, "The check draws the limbs in and one click bends a knee the other way", "[posing]")
{
    const auto kneeAhead = [&] {
        return (joint("LeftLowerLeg") - (joint("LeftUpperLeg") + joint("LeftFoot")) / 2).z();
    };
    press(Qt::Key_K, Qt::ControlModifier);
    click("playCheck");
    type("limbLengthRatio", "0.65");
    CHECK(kneeAhead() > 0.2);

    click("flipLeftLeg");
    CHECK(kneeAhead() < -0.2);

    if (GENERATE(false, true))
        showTab("Node");
    else
        press(Qt::Key_K, Qt::ControlModifier);
    CHECK(std::abs(kneeAhead()) < 0.1);
}

TEST_CASE_METHOD(PoseEditor, "A locked axis is left alone by a drag, and a hidden handle takes none", "[posing]")
{
    const Vec3 rest = joint("LeftHand");
    showTab("Bone");
    selectBone("LeftHand");
    click("boneHandleMoveY");
    dragMouse(view(), pixelOf(rest), pixelOf(rest) + QPoint(-40, -30));
    const Vec3 moved = joint("LeftHand");
    CHECK((moved - rest - Vec3(-40, 0, 0) * metresPerPixel()).norm() < 1e-4);

    selectBone("LeftHand");
    click("boneHandleMove");
    dragMouse(view(), pixelOf(moved), pixelOf(moved) + QPoint(-20, 0));
    CHECK(joint("LeftHand").isApprox(moved));
}
