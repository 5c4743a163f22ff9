#include "core/hanim/landmarks.hpp"
#include "core/io/relink_textures.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig_files.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QImage>
#include <QTreeWidget>
#include <fmt/format.h>

using namespace rigwright;
using namespace rigwright::test;

namespace {

/// A square of 2 m that faces the front and shows `map.png` once. The window is on Body's Meshes tab.
void openSquare(Editor& editor, std::string_view material)
{
    GltfFile file;
    file.accessor<float>("VEC3", {-1, 2, 0, -1, 0, 0, 1, 0, 0, -1, 2, 0, 1, 0, 0, 1, 2, 0})
        .accessor<float>("VEC2", {0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0});
    file.members =
        fmt::format(R"("nodes":[{{"name":"Square","mesh":0}}],"materials":[{{{}}}],"textures":[{{"source":0}}],
"images":[{{"uri":"map.png"}}],"meshes":[{{"primitives":[{{"material":0,"attributes":{{"POSITION":0,"TEXCOORD_0":1}}}}]}}])",
                    material);
    editor.open(editor.folder().write("square.glb", file.glb()));
    editor.showTab("Body");
    editor.showTab("Meshes");
    editor.click("mesh-solid");
}

/// Saves an image whose top and bottom halves have these colours.
void saveMap(const std::filesystem::path& file, const QColor& top, const QColor& bottom)
{
    QImage image(16, 16, QImage::Format_ARGB32);
    for (int pixel = 0; pixel < 16 * 16; ++pixel)
        image.setPixelColor(pixel % 16, pixel / 16, pixel < 16 * 8 ? top : bottom);
    create_directories(file.parent_path());
    REQUIRE(image.save(QString::fromStdString(file.string())));
}

QColor colourAt(const Editor& editor, double height)
{
    auto& view = editor.find<SceneView>("sceneView");
    const QImage picture = view.grabFramebuffer();
    return picture.pixelColor(
        view.camera().project(characterFromSource(editor.character().space) * Vec3(0.3, height, 0)).value().toPoint());
}

} // namespace

TEST_CASE("A normal map that tilts upwards catches the light from above", "[materials]")
{
    Editor editor;
    saveMap(editor.folder() / "map.png", {128, 218, 218}, {128, 38, 218});
    openSquare(editor, R"("normalTexture":{"index":0},"pbrMetallicRoughness":{"metallicFactor":0})");
    CHECK(colourAt(editor, 1.5).lightness() > colourAt(editor, 0.5).lightness() + 40);
}

TEST_CASE("A blended material is seen through, once its missing texture is relinked", "[materials]")
{
    Editor editor;
    saveMap(editor.folder() / "far/away/map.png", {255, 0, 0}, {255, 0, 0, 100});
    openSquare(editor,
               R"("alphaMode":"BLEND","pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":0}})");
    CHECK(colourAt(editor, 1.5).saturation() < 20);

    editor.answerFile(editor.folder() / "far");
    editor.click("relinkTextures");
    editor.waitForTasks();
    CHECK(absentTextures(editor.character()).empty());
    const QColor solid = colourAt(editor, 1.5);
    const QColor clear = colourAt(editor, 0.5);
    CHECK(solid.red() > clear.red() + 40);
    CHECK(clear.red() > clear.blue() + 20);

    editor.document().undoStack().undo();
    CHECK(absentTextures(editor.character()) == std::vector<std::string>{"map.png"});
}

TEST_CASE("A mesh is hidden by its box, and a landmark is added and moved", "[materials]")
{
    Editor editor;
    editor.open(sampleFile("human"));
    editor.showTab("Body");
    editor.showTab("Meshes");
    auto& meshes = editor.find<QTreeWidget>("shownMeshes");
    const QRect first = meshes.visualItemRect(meshes.topLevelItem(0));
    QTest::mouseClick(meshes.viewport(), Qt::LeftButton, {}, {first.left() + 10, first.center().y()});
    CHECK(editor.character().hiddenMeshes.at(0).name == meshes.topLevelItem(0)->text(0).toStdString());

    editor.showTab("Data");
    editor.document().selectBones({BoneIndex{1}});
    settle();
    editor.click("addLandmark");
    editor.type("landmarkZ", "0.25");
    CHECK(placeAtRest(editor.character(), editor.character().hanim->landmarks.at(0)).z() == Approx(0.25));
    editor.click("removeLandmark");
    CHECK(editor.character().hanim->landmarks.empty());
}
