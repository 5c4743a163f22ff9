#include "core/io/save_character.hpp"
#include "core/mapping/edits/edits.hpp"
#include "core/motion/recipes.hpp"
#include "core/rig/bone_editing.hpp"
#include "resources/samples/samples.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/common/text.hpp"
#include "widgets/window/recent_files.hpp"

#include <QApplication>
#include <QDirIterator>
#include <QListWidget>
#include <QMimeData>
#include <QProcess>
#include <QSplitter>
#include <QStandardPaths>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

struct FileEditor : Editor {
    fs::path rig = folder() / "héro & co.glb";

    FileEditor() { fs::copy_file(sampleFile("human"), rig); }

    void renamePelvis(const std::string& name) const
    {
        REQUIRE(document().edit(
            "Rename", [&](Character& edited) { return renameNode(edited, findPelvis(edited.mapping)->id, name); }));
        settle();
    }

    std::string pelvisName() const { return findPelvis(character().mapping)->name; }
};

bool hasAutosave()
{
    return QDirIterator(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation), {"*.rigw"}, QDir::Files,
                        QDirIterator::Subdirectories)
        .hasNext();
}

} // namespace

TEST_CASE_METHOD(FileEditor, "Each tab has its own history and modified mark", "[files]")
{
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(fromPath(rig))});
    dropOn(window(), {300, 300}, dropped);
    waitForTasks();
    renamePelvis("Root");
    CHECK(window().isWindowModified());

    answerFile(sampleFile("animal"));
    press(Qt::Key_O, Qt::ControlModifier);
    waitForTasks();
    REQUIRE(window().pageCount() == 2);
    CHECK_FALSE(window().isWindowModified());
    press(Qt::Key_Z, Qt::ControlModifier);

    showTab("héro && co.glb •");
    CHECK(pelvisName() == "Root");
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(pelvisName() == "Pelvis");
    CHECK_FALSE(window().isWindowModified());
    CHECK(recentFiles() == QStringList{fromPath(sampleFile("animal")), fromPath(rig)});
}

TEST_CASE_METHOD(FileEditor, "Closing asks about unsaved work and the saved project reopens whole", "[files]")
{
    open(rig);
    renamePelvis("Root");
    const Character edited = character();

    answerMessage(QMessageBox::Cancel);
    CHECK_FALSE(window().close());
    CHECK_THAT(lastMessage(), Contains("héro & co.glb"));

    answerMessage(QMessageBox::Save);
    answerFile(folder() / "hero");
    press(Qt::Key_W, Qt::ControlModifier);
    REQUIRE(window().pageCount() == 0);

    open(folder() / "hero.rigw");
    CHECK(character().mapping == edited.mapping);
    CHECK(character().skeleton == edited.skeleton);
    CHECK(character().meshes.size() == edited.meshes.size());
    CHECK_FALSE(document().isModified());
}

TEST_CASE_METHOD(FileEditor, "A file that cannot be read is explained and open work is untouched", "[files]")
{
    open(rig);
    renamePelvis("Root");
    answerMessage(QMessageBox::Ok);
    const std::string name = QDir::separator() == '/' ? "<i>bad.bvh" : "bad.bvh"; // Windows allows no markup there.
    open(folder().write(name, "HIERARCHY\nROOT Hips\n{\nOFFSET 0 zero 0\n}\n"));

    CHECK_THAT(lastMessage(), Contains(name) && Contains("line 4") && Contains("zero"));
    CHECK(window().pageCount() == 1);
    CHECK(pelvisName() == "Root");
}

TEST_CASE_METHOD(FileEditor, "A save that fails says so and leaves the work marked as unsaved", "[files]")
{
    open(rig);
    answerFile(folder() / "hero.rigw");
    press(Qt::Key_S, Qt::ControlModifier);
    fs::permissions(folder() / "hero.rigw", fs::perms::owner_read);
    renamePelvis("Root");

    answerMessage(QMessageBox::Ok);
    press(Qt::Key_S, Qt::ControlModifier);

    CHECK_THAT(lastMessage(), Contains("hero.rigw") && Contains("read-only"));
    CHECK(document().isModified());
}

#ifndef _WIN32 // Making a symbolic link takes privileges there.
TEST_CASE_METHOD(FileEditor, "An export never replaces the character's source by any name", "[files]")
{
    open(rig);
    fs::create_directory_symlink(folder().path(), folder() / "link");
    const auto saved = saveCharacter(character(), folder() / "link" / rig.filename());
    CHECK_THAT(saved.error().cause, Contains("would replace 'héro & co.glb'"));
}
#endif

TEST_CASE_METHOD(FileEditor, "A project whose source has moved opens and is relinked", "[files]")
{
    open(rig);
    REQUIRE(saveCharacter(character(), folder() / "hero.rigw"));
    fs::rename(rig, folder() / "moved.glb");
    open(folder() / "hero.rigw");
    CHECK(character().meshes.empty());

    answerFile(folder() / "moved.glb");
    click("sourceOffer");
    waitForTasks();

    CHECK_FALSE(character().meshes.empty());
    CHECK(character().source.file == folder() / "moved.glb");
    CHECK_THROWS(find<QWidget>("sourceOffer"));
}

TEST_CASE_METHOD(FileEditor, "A source that changes on disk is offered and reloads by name", "[files]")
{
    open(rig);
    renamePelvis("Root");
    Character revised = sampleHuman();
    revised.skeleton[boneNamed(revised, "LeftToes")].name = "LeftBall";
    REQUIRE(saveCharacter(revised, rig));
    waitUntil([&] { return window().findChild<QWidget*>("sourceOffer")->isVisible(); });

    answer([](QDialog& dialog) {
        CHECK(dialog.findChild<QListWidget*>()->item(0)->text() == "LeftToes is missing");
        dialog.accept();
    });
    click("sourceOffer");
    waitForTasks();

    CHECK(findBone(character().skeleton, "LeftBall"));
    CHECK(pelvisName() == "Root");
    showTab("Skeleton");
    CHECK(find<QWidget>("detectionMode").isEnabled());
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(findBone(character().skeleton, "LeftToes"));
}

TEST_CASE_METHOD(FileEditor, "A new tab takes the layout that was last set", "[files]")
{
    open(rig);
    const auto treeWidth = [&] { return find<QWidget>("skeletonTree").width(); };
    const int before = treeWidth();
    QWidget& handle = *qobject_cast<QSplitter*>(find<QWidget>("skeletonTree").parent()->parent())->handle(1);
    QTest::mousePress(&handle, Qt::LeftButton, {}, {2, 50});
    QTest::mouseMove(&handle, {42, 50});
    QTest::mouseRelease(&handle, Qt::LeftButton, {}, {2, 50});
    settle();
    const int dragged = treeWidth();
    REQUIRE(dragged > before);

    open(sampleFile("animal"));
    CHECK(treeWidth() == dragged);
}

TEST_CASE_METHOD(FileEditor, "Work is offered back after the editor is killed", "[files]")
{
    QProcess victim;
    victim.start(QApplication::applicationFilePath(), {"[untilKilled]"});
    waitUntil(hasAutosave);
    window().offerRecovery(); // A living editor's work is not on offer, so no dialog opens.
    victim.kill();
    REQUIRE(victim.waitForFinished());

    answerMessage(QMessageBox::Open);
    window().offerRecovery();
    open(sampleFile("human")); // As when the editor is started on the file that it crashed with.

    CHECK_THAT(lastMessage(), Contains("human.glb"));
    REQUIRE(window().pageCount() == 1);
    CHECK(character().mapping.nodes.empty());
    CHECK(document().isModified());

    answerMessage(QMessageBox::Discard);
    press(Qt::Key_W, Qt::ControlModifier);
    waitUntil([] { return !hasAutosave(); });
}

TEST_CASE_METHOD(FileEditor, "Work that was never saved is offered back by its name", "[files]")
{
    const QDir left(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery/left");
    REQUIRE(left.mkpath("."));
    REQUIRE(saveCharacter(newCharacter("Goblin"), toPath(left.filePath("1.rigw"))));

    answerMessage(QMessageBox::Discard);
    window().offerRecovery();

    CHECK_THAT(lastMessage(), Contains("Goblin (never saved)"));
}

TEST_CASE_METHOD(Editor, "Run and killed by the test above", "[.untilKilled]")
{
    open(sampleFile("human"));
    click("clearMapping");
    waitUntil([] { return false; });
}
