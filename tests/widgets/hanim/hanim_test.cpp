#include "core/hanim/joint_names.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct HanimEditor : Editor {
    HanimEditor() { open(sampleFile("human")); }

    void openDialog() { window().findChild<QAction*>("export.x3d")->trigger(); }

    void clickIn(QDialog& dialog, const char* button) const
    {
        QTest::mouseClick(&find<QPushButton>(button, &dialog), Qt::LeftButton);
    }

    void typeJoint(QDialog& dialog, const QString& bone, const QString& joint) const
    {
        auto& list = find<QTreeWidget>("hanimJoints", &dialog);
        const QTreeWidgetItem* item = list.findItems(bone, Qt::MatchExactly).at(0);
        list.scrollToItem(item);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          {list.header()->sectionPosition(1) + 20, list.visualItemRect(item).center().y()});
        auto& chooser = find<QComboBox>("hanimJointChooser", &dialog);
        QTest::keyClicks(&chooser, joint);
        QTest::keyClick(&chooser, Qt::Key_Tab);
        settle();
    }
};

} // namespace

TEST_CASE_METHOD(HanimEditor, "The H-Anim dialog's choices are exported, and are one undo step", "[hanim]")
{
    answer([&](QDialog& dialog) {
        choose("hanimLevel", "1: limbs and head, 18 joints", &dialog);
        typeJoint(dialog, "Chest", "vl5");
        clickIn(dialog, "hanimExport");
    });
    answerFile(folder() / "human.x3d");
    openDialog();
    waitForTasks();

    CHECK(character().hanim->level == ArticulationLevel::One);
    CHECK(character().hanim->names == std::vector<JointNaming>{{boneNamed(character(), "Chest"), "vl5"}});
    const double chestHeight = restInCharacter(character())[boneNamed(character(), "Chest")].translation().y();
    document().undoStack().undo();
    CHECK(*character().hanim == HanimSettings());

    open(folder() / "human.x3d");
    CHECK(character().skeleton.size() == 18);
    CHECK(restInCharacter(character())[boneNamed(character(), "vl5")].translation().y() ==
          Approx(chestHeight).margin(0.01));
    CHECK(character().skeleton[nodeNamed(character(), "LeftArm").extension.value().last].name == "l_radiocarpal");
}

TEST_CASE_METHOD(HanimEditor, "The H-Anim dialog says why options clash, and Cancel keeps nothing", "[hanim]")
{
    answer([&](QDialog& dialog) {
        choose("hanimVersion", "X3D 3.3, with the older names of H-Anim 1", &dialog);
        choose("hanimMotion", "HAnimMotion, as rows of angles", &dialog);
        CHECK_FALSE(find<QPushButton>("hanimExport", &dialog).isEnabled());
        CHECK(find<QLabel>("hanimSummary", &dialog).text().contains("has no HAnimMotion"));
        QTest::keyClick(&dialog, Qt::Key_Escape);
    });
    openDialog();
    waitForTasks();

    CHECK_FALSE(document().isModified());
}

TEST_CASE_METHOD(HanimEditor, "The H-Anim dialog", "[.pictures]")
{
    answer([&](QDialog& dialog) {
        settle();
        CHECK(dialog.grab().save("hanim.png"));
        dialog.reject();
    });
    openDialog();
    waitForTasks();
}
