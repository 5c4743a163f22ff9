#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QApplication>
#include <QLabel>
#include <QProcess>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct ViewEditor : Editor {
    ViewEditor() { open(sampleFile("human")); }

    SceneView& view() const { return find<SceneView>("sceneView"); }

    QColor colourAt(const Vec3& point) const
    {
        const QImage picture = view().grabFramebuffer();
        return picture.pixelColor((*view().camera().project(point) * picture.width() / view().width()).toPoint());
    }

    Vec3 joint(const std::string& name) const
    {
        return restInCharacter(character())[boneNamed(character(), name)].translation();
    }
};

int difference(const QColor& a, const QColor& b)
{
    return std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) + std::abs(a.blue() - b.blue());
}

} // namespace

TEST_CASE_METHOD(ViewEditor, "Bones are drawn in the colour of their side", "[viewport]")
{
    press(Qt::Key_1);
    const QColor left = colourAt(joint("LeftLowerLeg"));
    const QColor right = colourAt(joint("RightLowerLeg"));
    CHECK(left.blue() > left.red() + 60);
    CHECK(right.red() > right.blue() + 60);
}

TEST_CASE_METHOD(ViewEditor, "The skin is drawn in each mode and follows the clip", "[viewport]")
{
    press(Qt::Key_1);
    const Vec3 belly = joint("Chest") + Vec3(0.08, 0, 0);
    click("mesh-hidden");
    const QColor backdrop = colourAt(belly);
    click("mesh-seeThrough");
    const int faint = difference(colourAt(belly), backdrop);
    click("mesh-solid");
    CHECK(faint > 15);
    CHECK(difference(colourAt(belly), backdrop) > faint);

    // The walk lowers the arms, and leaves only the backdrop where a forearm was.
    window().findChild<QAction*>("showBones")->trigger();
    window().findChild<QAction*>("showIkPlanes")->trigger();
    const Vec3 wrist = joint("LeftHand");
    CHECK(colourAt(wrist).red() > colourAt(wrist).blue() + 30);
    choose("clip", "Walk");
    CHECK(colourAt(wrist).red() <= colourAt(wrist).blue());
}

TEST_CASE_METHOD(ViewEditor, "Alt-drag orbits and pans and dollies and F frames", "[viewport]")
{
    const Camera& camera = view().camera();
    const Mat3 axes = camera.axes();
    const Vec3 target = camera.target();
    dragMouse(view(), {100, 100}, {150, 100}, Qt::LeftButton, Qt::AltModifier);
    CHECK_FALSE(camera.axes().isApprox(axes));

    const QPointF before = *camera.project(target);
    dragMouse(view(), {100, 100}, {140, 120}, Qt::MiddleButton, Qt::AltModifier);
    CHECK((*camera.project(target) - before).toPoint() == QPoint(40, 20));

    const double scale = camera.metresPerPixelAt(camera.target());
    dragMouse(view(), {100, 100}, {160, 100}, Qt::RightButton, Qt::AltModifier);
    CHECK(camera.metresPerPixelAt(camera.target()) < scale);

    document().selectBones({boneNamed(character(), "LeftLowerLeg")});
    press(Qt::Key_F);
    CHECK(camera.target().isApprox(joint("LeftLowerLeg")));
    CHECK_FALSE(document().isModified());
}

#ifndef QT_STATIC // It has no offscreen plugin.
TEST_CASE("With no OpenGL the editor says so and still maps", "[viewport]")
{
    startApplication();
    QProcess child;
    child.setProcessChannelMode(QProcess::MergedChannels);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    environment.remove("DISPLAY");
    child.setProcessEnvironment(environment);
    child.start(QApplication::applicationFilePath(), {"[withoutOpenGl]"});
    REQUIRE(child.waitForFinished(120'000));
    CHECK_THAT(child.readAll().toStdString(), Catch::Contains("All tests passed"));
}
#endif

TEST_CASE_METHOD(ViewEditor, "Run by the test above", "[.withoutOpenGl]")
{
    CHECK(find<QLabel>("noOpenGl").text().contains("OpenGL"));
    click("clearMapping");
    click("autoCompute");
    waitForTasks();
    CHECK(findPelvis(character().mapping));
}

TEST_CASE_METHOD(ViewEditor, "The front view draws the ground as a line", "[viewport]")
{
    press(Qt::Key_1);
    const QImage picture = view().grabFramebuffer();
    const int ground = qRound(view().camera().project(Vec3::Zero())->y() * picture.height() / view().height());
    const auto contrast = [&](int y) { return difference(picture.pixelColor(4, y), picture.pixelColor(4, y - 6)); };
    CHECK(std::max({contrast(ground - 1), contrast(ground), contrast(ground + 1)}) > 60);
}

TEST_CASE_METHOD(ViewEditor, "Each tab draws its own character, and keeps its pick in every workspace", "[viewport]")
{
    click("mesh-solid");
    const QImage dressed = view().grabFramebuffer();
    open(sampleFile("animal"));
    CHECK(view().grabFramebuffer() != dressed);
    REQUIRE(window().closePage(1));
    settle();
    CHECK(view().grabFramebuffer() == dressed);

    REQUIRE(document().edit("Group", [](Character& edited) {
        edited.body.variants = {{"Skin", VariantMode::PickOne, {{edited.meshes[0].name, false, 0}, {"None"}}}};
        return Status();
    }));
    CHECK(view().grabFramebuffer() != dressed);
}
