#include "core/formats/common/files.hpp"
#include "core/formats/mesh/read_mesh_file.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/recipes.hpp"
#include "core/project/fixes.hpp"
#include "core/skin/skin_edits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/update.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/map/template_library.hpp"

#include <QComboBox>

using namespace rigwright;
using namespace rigwright::test;

namespace {

void exportFromMenu(Editor& editor, const QString& extension, const std::filesystem::path& file)
{
    editor.answerFile(file);
    editor.window().findChild<QAction*>("export" + extension)->trigger();
    editor.waitForTasks();
}

} // namespace

TEST_CASE("The File menu exports USD, FBX and the chosen clip as BVH", "[exchange]")
{
    Editor editor;
    editor.open(sampleFile("human"));
    exportFromMenu(editor, ".usda", editor.folder() / "human.usda");
    CHECK(exists(editor.folder() / "human.usda"));
    exportFromMenu(editor, ".fbx", editor.folder() / "human.fbx");
    CHECK_THAT(editor.toast(), Catch::Contains("could not hold"));
    CHECK(readCharacter(editor.folder() / "human.fbx").value().character.clips.size() ==
          editor.character().clips.size());

    editor.document().edit("Add a clip", [](Character& character) {
        addRecipe(character, {.name = "Half", .clip = "Walk", .edits = {TimeRange{0, 0.5}}});
        return Status();
    });
    editor.answer([&](QDialog& dialog) {
        editor.choose("exportedClip", "Half (0.5 s)", &dialog);
        dialog.accept();
    });
    exportFromMenu(editor, ".bvh", editor.folder() / "human.bvh");
    CHECK(readCharacter(editor.folder() / "human.bvh").value().character.clips[ClipIndex()].duration == Approx(0.5));
}

TEST_CASE("An exported .glb opens with the user's mapping and settings", "[exchange]")
{
    Editor editor;
    editor.open(sampleFile("human"));
    editor.document().edit("Edit", [](Character& character) {
        character.mapping.nodes.back().name = "Renamed";
        character.mapping.origin = MappingOrigin::Edited;
        character.body.perception.box = PerceptionBox{{1, 2, 3}};
        return Status();
    });
    const Character edited = editor.character();
    exportFromMenu(editor, ".glb", editor.folder() / "again.glb");
    editor.open(editor.folder() / "again.glb");

    CHECK(editor.character().source.file.filename() == "again.glb");
    CHECK(editor.character().mapping == edited.mapping);
    CHECK(editor.character().body == edited.body);
}

TEST_CASE("An export that would lack a file offers to relink it, and then works", "[exchange]")
{
    Editor editor;
    const ScratchFolder& folder = editor.folder();
    for (const char* name : {"hero.glb", "walk.glb"})
        copy_file(sampleFile("human"), folder / name);
    const auto hat = folder.write("hat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Character hero = openCharacter(folder / "hero.glb").value().character;
    REQUIRE(addMesh(hero, hat, readMeshFile(hat).value().content));
    update(hero);
    REQUIRE(fixAll(hero));
    addRecipe(hero, {.name = "Mocap", .origin = ClipOrigin::File, .file = folder / "walk.glb", .clip = "Walk"});
    REQUIRE(saveCharacter(hero, folder / "hero.rigw"));
    const std::string lost = GENERATE("hero.glb", "walk.glb", "hat.obj");
    rename(folder / lost, folder / ("moved_" + lost));
    editor.open(folder / "hero.rigw");

    editor.answer(
        [](QDialog& dialog) { QTest::mouseClick(dialog.findChild<QWidget*>("relinkMissing"), Qt::LeftButton); });
    exportFromMenu(editor, ".glb", folder / ("moved_" + lost));
    CHECK_THAT(editor.lastMessage(), Catch::Contains(lost));
    CHECK(editor.document().undoStack().count() == 1);
    exportFromMenu(editor, ".glb", folder / "out.glb");

    const Character exported = readCharacter(folder / "out.glb").value().character;
    CHECK(exported.clips.size() == 2);
    CHECK(exported.meshes.size() == hero.meshes.size());
}

#ifndef _WIN32 // Making a symbolic link takes privileges there.
TEST_CASE("The window writes nothing over a file that the character links to", "[exchange]")
{
    Editor editor;
    const ScratchFolder& folder = editor.folder();
    REQUIRE(saveCharacter(openCharacter(sampleFile("human")).value().character, folder / "hero.gcha"));
    const std::string geometry = readFile(folder / "hero.fbx").value();
    editor.open(folder / "hero.gcha");
    create_symlink(folder / "hero.fbx", folder / "link.fbx");

    editor.answerFile(folder / "link");
    editor.answerMessage(QMessageBox::Yes);
    editor.answerMessage(QMessageBox::Ok);
    editor.window().findChild<QAction*>("export.fbx")->trigger();
    editor.waitForTasks();

    CHECK_THAT(editor.lastMessage(), Catch::Contains("would replace 'hero.fbx'"));
    CHECK(readFile(folder / "hero.fbx").value() == geometry);
}
#endif

TEST_CASE("A picture of the view does not replace a texture", "[exchange]")
{
    Editor editor;
    const auto texture = editor.folder().write("skin.png", "painted by hand");
    editor.folder().write("hat.mtl", "newmtl felt\nmap_Kd skin.png\n");
    editor.open(editor.folder().write("hat.obj", "mtllib hat.mtl\nusemtl felt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));

    editor.answerFile(editor.folder() / "skin");
    editor.answerMessage(QMessageBox::Yes);
    editor.answerMessage(QMessageBox::Ok);
    editor.window().findChild<QAction*>("savePicture")->trigger();

    CHECK_THAT(editor.lastMessage(), Catch::Contains("would replace 'skin.png'"));
    CHECK(readFile(texture).value() == "painted by hand");
}

TEST_CASE("A template that would not open again is not saved", "[exchange]")
{
    startApplication();
    MappingTemplate plan{.name = "Centipede"};
    for (int leg = 0; leg < 1001; ++leg)
        addNode(plan.mapping, {.name = std::to_string(leg)});

    const Status saved = TemplateLibrary().save(plan);

    REQUIRE_FALSE(saved);
    CHECK_THAT(saved.error().cause, Catch::Contains("1000 nodes"));
}
