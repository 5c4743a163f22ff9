#include "core/io/open_character.hpp"
#include "core/project/findings.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/window/commands.hpp"

#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>

#include <map>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct OpenHuman : Editor {
    OpenHuman() { open(sampleFile("human")); }

    void runCommand(const QString& words)
    {
        answer([words](QDialog& palette) {
            auto* query = palette.findChild<QLineEdit*>("commandQuery");
            QTest::keyClicks(query, words);
            QTest::keyClick(query, Qt::Key_Enter);
        });
        press(Qt::Key_P, Qt::ControlModifier);
    }

    void makeGiant() const
    {
        REQUIRE(document().edit("Unit", [](Character& edited) {
            edited.space.metresPerUnit *= 100;
            return Status();
        }));
        REQUIRE(findPitfalls(character()).size() == 1);
    }
};

/// A folder with both samples and a broken file, mapped through the dialog.
QDialog& runBatch(Editor& editor, const std::filesystem::path& typed)
{
    editor.folder().write("rigs/broken.bvh", "HIERARCHY\nROOT");
    for (const std::string name : {"human", "animal"})
        copy_file(sampleFile(name), editor.folder() / ("rigs/" + name + ".glb"));
    editor.window().findChild<QAction*>("mapFolder")->trigger();
    editor.find<QLineEdit>("batchFolder").setText(fromPath(typed));
    editor.click("batchStart");
    editor.waitForTasks();
    return editor.find<QDialog>("batchDialog");
}

} // namespace

TEST_CASE_METHOD(OpenHuman, "The palette runs a command from a few of its words", "[window]")
{
    runCommand("body go");
    CHECK(window().currentPage()->workspaces().at(window().currentPage()->currentWorkspace())->title() == "Body");
}

TEST_CASE_METHOD(OpenHuman, "No two commands that can run have the same keys", "[window]")
{
    for (const Workspace* workspace : window().currentPage()->workspaces()) {
        showTab(workspace->title());
        std::map<QKeySequence, const QAction*> owners;
        for (const MenuCommand& command : listCommands(*window().menuBar()))
            for (const QKeySequence& keys : command.action->shortcuts()) {
                CAPTURE(workspace->title().toStdString(), command.title.toStdString(), keys.toString().toStdString());
                if (command.action->isEnabled())
                    CHECK(owners.emplace(keys, command.action).first->second == command.action);
            }
    }
}

TEST_CASE_METHOD(OpenHuman, "One-key shortcuts work as soon as a rig is open", "[window]")
{
    press(Qt::Key_Space);
    CHECK(window().currentPage()->stage().isPlaying());
}

TEST_CASE_METHOD(OpenHuman, "The view is saved as a picture", "[window]")
{
    answerFile(folder() / "view.png");
    press(Qt::Key_F12);
    const QImage picture(fromPath(folder() / "view.png"));
    REQUIRE(picture.size() == find<QWidget>("sceneView").size());
    CHECK(picture.pixel(picture.rect().center()) != picture.pixel(2, picture.height() / 2));
}

TEST_CASE_METHOD(OpenHuman, "A pitfall is fixed on the way to an export, as one undo step", "[window]")
{
    makeGiant();
    answer([](QDialog& dialog) {
        CHECK(dialog.findChild<QListWidget*>("pitfallList")->count() == 1);
        dialog.findChild<QPushButton*>("fixAndExport")->click();
    });
    answerFile(folder() / "fixed.gcha");
    press(Qt::Key_E, Qt::ControlModifier);
    waitUntil([this] { return exists(folder() / "fixed.gcha"); });
    waitForTasks();

    CHECK(character().space.metresPerUnit == Approx(1));
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(character().space.metresPerUnit == Approx(100));
}

TEST_CASE_METHOD(OpenHuman, "A pitfall that was let pass is not asked about again", "[window]")
{
    makeGiant();
    answer([](QDialog& dialog) { dialog.findChild<QPushButton*>("exportAsItIs")->click(); });
    for (const char* name : {"first.gcha", "second.gcha"}) {
        answerFile(folder() / name);
        press(Qt::Key_E, Qt::ControlModifier);
        waitForTasks();
        CHECK(exists(folder() / name));
    }
    CHECK(character().space.metresPerUnit == Approx(100));
}

TEST_CASE("A folder is mapped from the window, and a bad file stops no other", "[window]")
{
    Editor editor;
    const auto& results = editor.find<QTreeWidget>("batchResults", &runBatch(editor, editor.folder() / "rigs"));

    REQUIRE(results.topLevelItemCount() == 3);
    CHECK(results.topLevelItem(0)->text(2) == "Failed");
    CHECK(results.topLevelItem(2)->text(2) == "Exported");
    CHECK(readCharacter(editor.folder() / "rigs/exports/animal.gcha"));
    CHECK(exists(editor.folder() / "rigs/exports/report.html"));
}

TEST_CASE("The batch dialog", "[.pictures]")
{
    Editor editor;
    const std::filesystem::path images = std::filesystem::current_path();
    current_path(editor.folder().path());
    QDialog& dialog = runBatch(editor, "rigs");
    current_path(images);
    dialog.resize(760, 360);
    settle();
    REQUIRE(dialog.grab().save("batch.png"));
}

TEST_CASE_METHOD(Editor, "Help opens the manual at the workspace in use", "[window]")
{
    open(sampleFile("human"));
    showTab("Rig");
    showTab("Constraints");

    press(Qt::Key_F1, Qt::ShiftModifier);

    auto& manual = find<QTextBrowser>("manual");
    CHECK_THAT(manual.document()->firstBlock().text().toLower().toStdString(), Catch::Contains("constraints"));
    CHECK(manual.document()->blockCount() > 20);
}

TEST_CASE_METHOD(Editor, "A blank sketch shows no error", "[window]")
{
    window().findChild<QAction*>("newSketch")->trigger();
    settle();
    CHECK(find<QToolButton>("problemsButton").text() == "No problems");
}
