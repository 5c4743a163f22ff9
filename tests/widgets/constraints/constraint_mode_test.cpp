#include "core/character/skinning.hpp"
#include "core/constraints/constraint_types.hpp"
#include "core/ik/bone_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "tests/core/skin/skin_shapes.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/bones/rig_editor.hpp"
#include "widgets/common/text.hpp"
#include "widgets/window/recent_files.hpp"

#include <QAction>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct ConstraintEditor : RigEditor {
    const std::vector<Constraint>& list() const { return character().constraints->list; }
    Vec3 joint(const std::string& bone) const { return stage().pose()[boneNamed(character(), bone)].translation(); }
    Vec3 metresOf(QPoint pixels) const
    {
        return Vec3(pixels.x(), -pixels.y(), 0) * view().camera().metresPerPixelAt(Vec3::Zero());
    }

    void run(const QString& action) const
    {
        window().findChild<QAction*>(action)->trigger();
        settle();
    }
    void constrain(const QString& bone, ConstraintType type) const
    {
        choose("constrained", bone);
        run("add-" + toQt(nameOf(type)));
    }
    void clickAt(const Vec3& point) const
    {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pixelOf(point));
        settle();
    }
    void dragFrom(const Vec3& point, QPoint pixels) const
    {
        dragMouse(view(), pixelOf(point), pixelOf(point) + pixels);
    }
    void goTo(double seconds) const
    {
        stage().setMoment(ClipTime{stage().moment().value().clip, seconds});
        settle();
    }
    void addEmptyClip()
    {
        answer([](QDialog& dialog) { dialog.accept(); });
        click("addKeyingClip");
    }
};

struct ConstrainedHuman : ConstraintEditor {
    ConstrainedHuman()
    {
        open(sampleFile("human"));
        showTab("Rig");
        showTab("Constraints");
    }
};

std::vector<Vec3> skinOf(const Character& character, const ModelPose& pose)
{
    return skinnedPositions(character.meshes.at(0), pose, characterFromSource(character.space));
}

/// The furthest that a point of the first is from the nearest of the second, since a file may order its vertices anew.
double widestGap(const std::vector<Vec3>& from, const std::vector<Vec3>& to)
{
    double widest = 0;
    for (const Vec3& point : from) {
        const auto away = [&](const Vec3& other) { return (other - point).norm(); };
        widest = std::max(widest, away(std::ranges::min(to, {}, away)));
    }
    return widest;
}

/// The controls on show that are lower than they need to be.
Names squashedControls(const QWidget& window)
{
    Names names;
    for (const QWidget* widget : window.findChildren<QWidget*>())
        if ((widget->inherits("QAbstractSpinBox") || widget->inherits("QComboBox") ||
             widget->inherits("QPushButton")) &&
            widget->isVisible() && widget->height() < widget->fontMetrics().height())
            names.push_back(widget->objectName().toStdString());
    return names;
}

} // namespace

TEST_CASE_METHOD(ConstraintEditor, "An arm is built, skinned and constrained to a null, and exports as it was shown",
                 "[constraints]")
{
    buildArm();
    showTab("Skin");
    answerFile(folder().write("tube.obj", tubeObj(0.1, 0.9)));
    click("addMesh");
    waitForTasks();
    click("skinAutomatically");
    waitForTasks();
    const std::vector<Vec3> rest = skinOf(character(), stage().pose());

    showTab("Constraints");
    select("Bone3");
    click("addNull");
    addEmptyClip();
    press(Qt::Key_K);
    showTab("By Bone");
    constrain("Bone3", ConstraintType::Kinematic);
    choose("target", "Null");
    goTo(2);
    const Vec3 goal(0.5, 1.55, 0);
    dragPoint(frame("Bone3").end, goal);
    CHECK((frame("Bone3").end - goal).norm() < slack());
    CHECK(widestGap(skinOf(character(), stage().pose()), rest) > 0.2);

    answerFile(folder() / "arm.glb");
    run("export.glb");
    waitForTasks();
    const Character exported = readCharacter(folder() / "arm.glb").value().character;
    for (const double seconds : {0.0, 0.5, 1.3, 2.0}) {
        CAPTURE(seconds);
        goTo(seconds);
        const Pose local = sampleClip(exported.skeleton, exported.clips[ClipIndex()], seconds);
        const ModelPose baked = toModel(exported.skeleton, local, characterFromSource(exported.space));
        for (const char* name : {"Bone", "Bone2", "Bone3"})
            CHECK(baked[boneNamed(exported, name)].isApprox(stage().pose()[bone(name)], 1e-5));
        CHECK(widestGap(skinOf(character(), stage().pose()), skinOf(exported, baked)) < 1e-4);
    }
}

TEST_CASE_METHOD(ConstrainedHuman, "A hand follows its keyed null, and the export is what was shown", "[constraints]")
{
    showTab("Nulls");
    click("addLimbNulls");
    CHECK(character().constraints->nulls.size() == 4);
    addEmptyClip();
    press(Qt::Key_1);
    const Vec3 rest = joint("LeftHand");
    clickAt(rest);
    click("nullKey");
    goTo(1.01);
    const int steps = document().undoStack().count();
    dragFrom(rest, {-30, -30});
    CHECK(document().undoStack().count() == steps + 1);
    const Vec3 lifted = joint("LeftHand");
    CHECK((lifted - rest - metresOf({-30, -30})).norm() < 1e-4);
    goTo(0.505);
    CHECK((joint("LeftHand") - (rest + lifted) / 2).norm() < 1e-4);

    REQUIRE(saveCharacter(character(), folder() / "keyed.glb"));
    const Character exported = readCharacter(folder() / "keyed.glb").value().character;
    const ModelPose baked =
        toModel(exported.skeleton, sampleClip(exported.skeleton, exported.clips[stage().moment()->clip], 1.01));
    CHECK((baked[boneNamed(exported, "LeftHand")].translation() - lifted).norm() < 1e-4);

    REQUIRE(saveCharacter(character(), folder() / "keyed.rigw"));
    const ClipTime moment{stage().moment()->clip, 1.01};
    open(folder() / "keyed.rigw");
    stage().setMoment(moment);
    CHECK((joint("LeftHand") - lifted).norm() < 1e-6);
}

TEST_CASE_METHOD(ConstrainedHuman, "A target is picked in the viewport, and a cycle is refused by name",
                 "[constraints]")
{
    press(Qt::Key_1);
    const Vec3 rest = joint("LeftHand");
    constrain("LeftForearm", ConstraintType::AimAt);
    clickAt(rest);
    CHECK_THAT(toast(), Catch::Contains("cycle") && Catch::Contains("'LeftForearm' needs 'LeftHand"));
    clickAt(joint("RightFoot"));
    REQUIRE(list().at(0).target.bone);
    const Vec3 target = stage().pose()[*list()[0].target.bone].translation();
    CHECK(angleBetween(joint("LeftHand") - joint("LeftForearm"), target - joint("LeftForearm")) < 1e-4);

    click("takeOffset");
    CHECK((joint("LeftHand") - rest).norm() < 1e-6);
    click("clearOffset");
    auto& tree = find<QTreeWidget>("constraints");
    const QRect item = tree.visualItemRect(tree.topLevelItem(0)->child(0));
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, {item.left() + 9, item.center().y()});
    CHECK(!list()[0].enabled);
    CHECK((joint("LeftHand") - rest).norm() < 1e-6);

    run("add-eulerLimits");
    click("constraintEarlier");
    type("eulerToY", "20");
    CHECK(list().at(0).type == ConstraintType::EulerLimits);
    CHECK(list()[0].limits.upper == Vec3(45, 20, 45));
}

TEST_CASE_METHOD(ConstrainedHuman, "A bone that is selected while a target is wanted becomes the target",
                 "[constraints]")
{
    constrain("Head", ConstraintType::AimAt);
    document().selectBones({boneNamed(character(), "LeftHand")});
    settle();
    CHECK(list().at(0).target.bone == boneNamed(character(), "LeftHand"));
    CHECK(document().selection().bones == std::vector{boneNamed(character(), "Head")});
}

TEST_CASE_METHOD(ConstrainedHuman, "Constraints stand aside while a smartskin is keyed", "[constraints]")
{
    run("addLimbNulls");
    const Vec3 held = joint("LeftHand");
    REQUIRE(document().edit("Turn", [](Character& edited) {
        return setTurnDegrees(edited, boneNamed(edited, "LeftUpperArm"), {60, 0, 0});
    }));
    CHECK((joint("LeftHand") - held).norm() < 1e-4);
    showTab("Skin");
    showTab("Smartskin");
    CHECK((joint("LeftHand") - held).norm() > 0.3);
    showTab("Constraints");
    CHECK((joint("LeftHand") - held).norm() < 1e-4);
}

TEST_CASE_METHOD(ConstrainedHuman, "A path's points are dragged and its percentage is keyed", "[constraints]")
{
    constrain("Hips", ConstraintType::Path);
    click("pathFaces");
    addEmptyClip();
    press(Qt::Key_1);
    const Vec3 start = joint("Hips");
    const Vec3 end = stage().posed().constraints.at(0).points.back();
    const QPoint move(20, 40);
    dragFrom(end, move);
    const Vec3 moved = end + metresOf(move);
    press(Qt::Key_K);
    goTo(2);
    type("pathShare", "100");
    CHECK((joint("Hips") - moved).norm() < 1e-4);
    click("pathEarlierKey");
    CHECK((joint("Hips") - start).norm() < 1e-6);

    click("addPathPoint");
    CHECK(list()[0].path.points.size() == 4);
    click("removePathPoint");
    CHECK(list()[0].path.points.size() == 3);
}

TEST_CASE_METHOD(ConstrainedHuman, "Every type can be added, shown and undone", "[constraints]")
{
    const Character before = character();
    choose("constrained", "LeftForearm");
    for (const ConstraintType type : enumValues<ConstraintType>()) {
        run("add-" + toQt(nameOf(type)));
        CHECK(list().back().type == type);
        CHECK(find<QTreeWidget>("constraints").currentItem()->text(0) == toQt(traitsOf(type).title));
        CHECK_THAT(squashedControls(window()), Catch::Equals(Names()));
    }
    showTab("Nulls");
    run("addNull");
    CHECK_THAT(squashedControls(window()), Catch::Equals(Names()));
    document().undoStack().setIndex(0);
    settle();
    CHECK(character() == before);
}

TEST_CASE_METHOD(Editor, "The sample animal's tail swings, and saving leaves the sample alone", "[constraints]")
{
    const QString sample = sampleFiles().filter("animal").value(0);
    open(toPath(sample));
    CHECK(document().notes().empty());
    Poser poser(character());
    Bounds swing;
    for (int step = 0; step < 20; ++step) {
        const auto tip = [&](bool constrain) {
            const Posed posed = poser.pose({.clip = ClipTime{{}, 0.05 * step}, .constrain = constrain});
            return Vec3(posed.bones[boneNamed(character(), "Tail5")].translation());
        };
        swing.extend(tip(true) - tip(false));
    }
    CHECK(swing.sizes().x() > 0.04);

    answerFile(folder() / "mine.rigw");
    press(Qt::Key_S, Qt::ControlModifier);
    waitForTasks();
    CHECK(document().file() == folder() / "mine.rigw");
}

TEST_CASE_METHOD(ConstrainedHuman, "The Constraints mode", "[.pictures]")
{
    run("addLimbNulls");
    const Vec3 hand = joint("LeftHand");
    dragFrom(hand, {10, -120});
    select("Head");
    run("addNull");
    type("nullPositionX", "0.5");
    type("nullPositionZ", "0.6");
    showTab("By Bone");
    constrain("Neck", ConstraintType::SphericalLimits);
    constrain("LeftForearm", ConstraintType::EulerLimits);
    run("removeConstraint");
    photograph("constraints.png");
}
