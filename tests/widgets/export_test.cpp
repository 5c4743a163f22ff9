#include "core/io/open_character.hpp"
#include "tests/widgets/editor.hpp"

#include <QComboBox>
#include <catch2/catch.hpp>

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
        Clip half = character.clips[ClipIndex()];
        character.clips.add({"Half", 0.5, half.motion, half.trackBones});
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
