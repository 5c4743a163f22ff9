#include "core/character/skinning.hpp"
#include "core/rig/bone_editing.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/bones/rig_editor.hpp"
#include "widgets/skeleton/bone_drag.hpp"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTreeView>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

struct HumanBones : RigEditor {
    HumanBones()
    {
        open(sampleFile("human"));
        showTab("Rig");
        showTab("Bones");
        press(Qt::Key_1);
    }

    QTreeView& tree() const { return find<QTreeView>("skeletonTree"); }

    QModelIndex rowOf(const QString& name) const
    {
        const QAbstractItemModel& model = *tree().model();
        const QModelIndex index =
            model.match(model.index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly | Qt::MatchRecursive).at(0);
        tree().scrollTo(index);
        return index;
    }

    std::vector<Vec3> skin() const
    {
        return skinnedPositions(character().meshes.at(0), stage().pose(), characterFromSource(character().space));
    }

    bool skinIsAt(const std::vector<Vec3>& places) const
    {
        return std::ranges::equal(skin(), places, [](const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-6; });
    }
};

} // namespace

TEST_CASE_METHOD(RigEditor, "Drags build a chain from nothing, which is mirrored, saved and opened", "[bones]")
{
    buildArm();

    REQUIRE(character().skeleton.size() == 4);
    CHECK(character().skeleton[bone("Bone")].parent == bone("Root"));
    CHECK(character().skeleton[bone("Bone3")].parent == bone("Bone2"));
    CHECK((frame("Bone2").end - Vec3(0.7, 1.2, 0)).norm() < slack());
    CHECK((frame("Bone3").pivot - frame("Bone2").end).norm() < 1e-9);
    CHECK(document().undoStack().count() == 5);

    QTest::mouseClick(&view(), Qt::LeftButton, {}, pixelOf(frame("Bone").pivot));
    press(Qt::Key_M);
    CHECK((frame("Bone3_R").end - Vec3(-0.9, 1.2, 0)).norm() < slack());

    const Character built = character();
    answerFile(folder() / "arm.rigw");
    press(Qt::Key_S, Qt::ControlModifier);
    waitForTasks();
    REQUIRE(window().closePage(0));
    open(folder() / "arm.rigw");
    CHECK(character() == built);
}

TEST_CASE_METHOD(RigEditor, "A bone that is drawn near the midline lies on it", "[bones]")
{
    press(Qt::Key_N, Qt::ControlModifier);
    dragPoint({2 * slack(), 1, 0}, {-2 * slack(), 1.5, 0});
    CHECK(frame("Bone").pivot.x() == 0);
    CHECK(frame("Bone").end.x() == Approx(0).margin(1e-12));
}

TEST_CASE_METHOD(RigEditor, "The end of an attached chain is pulled in Pose, and Bones shows rest and pose apart",
                 "[bones]")
{
    buildArm();
    const Vec3 rest = frame("Bone3").end;
    showTab("Pose");
    dragPoint(rest, {0.6, 1.5, 0});
    CHECK((frame("Bone3").end - Vec3(0.6, 1.5, 0)).norm() < slack());

    showTab("Bones");
    CHECK(frame("Bone3").end.isApprox(rest));
    CHECK(find<QDoubleSpinBox>("endX").value() == Approx(rest.x()).margin(1e-3));
    CHECK(find<QLabel>("posed10").text() != "0.0°");
}

TEST_CASE_METHOD(HumanBones, "A pivot, an end and a roll handle are dragged under a skin that stays", "[bones]")
{
    const std::vector<Vec3> before = skin();
    select("LeftForearm");
    const BoneFrame start = frame("LeftForearm");

    dragPoint(start.pivot, start.pivot + Vec3(0.05, 0.1, 0));
    CHECK((frame("LeftForearm").pivot - start.pivot - Vec3(0.05, 0.1, 0)).norm() < slack());
    dragPoint(start.end, start.end + Vec3(0, -0.1, 0), Qt::ControlModifier);
    CHECK((frame("LeftForearm").end - start.end - Vec3(0, -0.1, 0)).norm() < slack());
    CHECK(frame("LeftHand").pivot.isApprox(start.end));

    const BoneFrame moved = frame("LeftForearm");
    const Vec3 middle = (moved.pivot + moved.end) / 2;
    const Vec3 grip = moved.rollHandle * 40 * view().camera().metresPerPixelAt(middle);
    dragPoint(middle + grip, middle - grip);
    CHECK(frame("LeftForearm").rollHandle.dot(moved.rollHandle) < -0.9);

    CHECK(document().undoStack().count() == 3);
    CHECK_FALSE(character().clips.empty());
    CHECK(skinIsAt(before));
}

TEST_CASE_METHOD(HumanBones, "Escape abandons a new bone", "[bones]")
{
    const std::size_t count = character().skeleton.size();
    press(Qt::Key_B);
    QTest::mousePress(&view(), Qt::LeftButton, {}, QPoint(60, 100));
    QTest::mouseMove(&view(), QPoint(120, 100));
    REQUIRE(character().skeleton.size() == count + 1);
    QTest::keyClick(&view(), Qt::Key_Escape);
    QTest::mouseRelease(&view(), Qt::LeftButton, {}, QPoint(120, 100));
    CHECK(character().skeleton.size() == count);
    CHECK_FALSE(document().isModified());
}

TEST_CASE_METHOD(HumanBones, "A bone dropped on another in the tree hangs from it where it was", "[bones]")
{
    const std::vector<Vec3> before = skin();
    const Vec3 place = frame("LeftHand").pivot;
    dropOn(*tree().viewport(), tree().visualRect(rowOf("RightFoot")).center(),
           BoneDrag(document(), {bone("LeftHand")}));

    CHECK(character().skeleton[bone("LeftHand")].parent == bone("RightFoot"));
    CHECK(document().selection().bones == std::vector{bone("LeftHand")});
    CHECK(frame("LeftHand").pivot.isApprox(place));
    CHECK(skinIsAt(before));
    CHECK_THAT(toast(), Contains("now runs from"));

    dropOn(*tree().viewport(), tree().visualRect(rowOf("LeftHand")).center(), BoneDrag(document(), {bone("Hips")}));
    CHECK_THAT(toast(), Contains("a bone below it"));
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(document().selection().bones == std::vector{bone("LeftHand")});
}

TEST_CASE_METHOD(HumanBones, "Bones are renamed, placed by number, locked, hidden and deleted", "[bones]")
{
    select("LeftForearm");
    type("boneName", "Elbow");
    type("pivotY", "1.25");
    CHECK(frame("Elbow").pivot.y() == Approx(1.25));

    tree().edit(rowOf("Elbow"));
    QTest::keyClicks(tree().focusWidget(), "Ulna");
    QTest::keyClick(tree().focusWidget(), Qt::Key_Enter);
    settle();
    CHECK(find<QLineEdit>("boneName").text() == "Ulna");

    view().setFocus();
    press(Qt::Key_L);
    press(Qt::Key_Delete);
    CHECK_THAT(toast(), Contains("'Ulna' is locked"));
    press(Qt::Key_L);

    press(Qt::Key_H);
    QTest::mouseClick(&view(), Qt::LeftButton, {}, pixelOf(frame("Ulna").pivot));
    CHECK(document().selection().bones != std::vector{bone("Ulna")});

    select("Ulna");
    click("deleteBones");
    CHECK_FALSE(findBone(character().skeleton, "Ulna"));
}

TEST_CASE_METHOD(HumanBones, "The Bones mode", "[.pictures]")
{
    press(Qt::Key_P);
    select("LeftForearm");
    photograph("bones.png");
}
