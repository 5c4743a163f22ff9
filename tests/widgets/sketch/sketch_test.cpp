#include "tests/core/sketch/drawings.hpp"
#include "tests/support/catch.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/common/text.hpp"
#include "widgets/common/theme.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/sketch/sketch_canvas.hpp"
#include "widgets/viewport/viewport.hpp"

#include <QAction>
#include <QApplication>
#include <QTabletEvent>

using namespace rigwright;
using namespace rigwright::test;

namespace {

struct Artist : Editor {
    SketchCanvas& canvas(const char* name = "sketchCanvas") const { return find<SketchCanvas>(name); }
    Stage& stage() const { return window().currentPage()->stage(); }
    const std::vector<Stroke>& strokes() const { return character().sketch->strokes; }
    Vec3 joint(const char* bone) const { return stage().pose()[boneNamed(character(), bone)].translation(); }

    /// Presses the button and moves along the line, but does not let go.
    QPoint trace(const Polyline& line, const char* view = "sketchCanvas") const
    {
        SketchCanvas& sheet = canvas(view);
        QPoint at = sheet.view().toPixel(line.front()).toPoint();
        QTest::mousePress(&sheet, Qt::LeftButton, {}, at);
        for (int step = 1; step <= 40; ++step) {
            at = sheet.view().toPixel(sketch::pointAt(line, step / 40.0)).toPoint();
            QMouseEvent move(QEvent::MouseMove, at, sheet.mapToGlobal(at), Qt::NoButton, Qt::LeftButton, {});
            QApplication::sendEvent(&sheet, &move);
        }
        return at;
    }

    void draw(const Polyline& line, const char* view = "sketchCanvas") const
    {
        const QPoint end = trace(line, view);
        QTest::mouseRelease(&canvas(view), Qt::LeftButton, {}, end);
        settle();
    }

#if QT_CONFIG(tabletevent)
    void usePen(const Polyline& line, QPointingDevice::PointerType end) const
    {
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, end, QInputDevice::Capability::Position,
                                  1, 1);
        const auto send = [&](QEvent::Type type, double share) {
            const QPointF at = canvas().view().toPixel(sketch::pointAt(line, share));
            QTabletEvent event(type, &pen, at, canvas().mapToGlobal(at), 0.5, 0, 0, 0, 0, 0, {},
                               type == QEvent::TabletMove ? Qt::NoButton : Qt::LeftButton,
                               type == QEvent::TabletRelease ? Qt::NoButton : Qt::LeftButton);
            QApplication::sendEvent(&canvas(), &event);
        };
        send(QEvent::TabletPress, 0);
        for (int step = 1; step < 300; ++step)
            send(QEvent::TabletMove, step / 300.0);
        send(QEvent::TabletRelease, 1);
        settle();
    }
#endif

    void clickAt(QPointF pixel) const
    {
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, pixel.toPoint());
        settle();
    }

    void clickLabel(const QString& text) const
    {
        const std::vector<LabelWord> words = canvas().labels();
        const auto word = std::ranges::find(words, text, &LabelWord::text);
        REQUIRE(word != words.end());
        clickAt(word->box.center());
    }

    void drawFigure(const Polyline& spine, const std::vector<Polyline>& limbs) const
    {
        press(Qt::Key_W);
        draw(spine);
        press(Qt::Key_R);
        for (const Polyline& limb : limbs)
            draw(limb);
    }

    void drawBiped() const
    {
        drawFigure(spineDrawnDownward, {armDrawnInward, straightLeg});
    }

    /// Stops it again at its start, so that the test can look at any moment.
    void walk() const
    {
        click("sketchWalk");
        waitUntil([this] { return stage().isPlaying(); });
        stage().setPlaying(false);
    }

    void goTo(double share) const
    {
        const ClipIndex clip = stage().moment()->clip;
        stage().setMoment(ClipTime{clip, share * character().clips[clip].duration});
    }
};

struct NewSketch : Artist {
    NewSketch() { click("newSketch"); }

    void showOnlySkin() const
    {
        click("mesh-solid");
        for (const char* guide : {"showBones", "showIkPlanes", "showAxes"})
            window().currentPage()->viewport().findChild<QAction*>(guide)->trigger();
    }
};

} // namespace

TEST_CASE_METHOD(NewSketch, "A spine drawn downward, an arm drawn inward and a leg give a biped that walks", "[sketch]")
{
    drawBiped();
    CHECK(limbNames(character()) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(asymmetryOf(character()) < 1e-9);
    CHECK(joint("Head").y() > joint("Hips").y() + 0.5);
    CHECK(document().problems().empty());
    CHECK(document().undoStack().count() == 3);

    const double ankleHeight = joint("LeftFoot").y();
    walk();
    Eigen::AlignedBox1d leftAhead;
    for (int step = 0; step < 16; ++step) {
        goTo(step / 16.0);
        leftAhead.extend(Eigen::Vector<double, 1>(joint("LeftFoot").z() - joint("RightFoot").z()));
        CHECK(std::min(joint("LeftFoot").y(), joint("RightFoot").y()) == Approx(ankleHeight).margin(0.05));
        const Vec3 thigh = joint("LeftLowerLeg") - joint("LeftUpperLeg");
        CHECK(thigh.cross(joint("LeftFoot") - joint("LeftLowerLeg")).x() > -1e-6); // The knee never bends backward.
    }
    CHECK(leftAhead.max().x() > 0.3);
    CHECK(leftAhead.min().x() < -0.3);
}

TEST_CASE_METHOD(NewSketch, "A winged horse maps as six legs and two wings, and can be flipped", "[sketch]")
{
    drawFigure(levelSpine, horseLimbs);
    CHECK(countLimbs(character(), LimbKind::Leg) == 6);
    CHECK(countLimbs(character(), LimbKind::Wing) == 2);
    CHECK(countLimbs(character(), LimbKind::Tail) == 1);
    CHECK(document().problems().empty());
    clickLabel("Spine, facing right");
    CHECK(strokes()[0].points.front().x() > 0.5);
    click("flipSpine");
    CHECK(strokes()[0].points.front().x() < -0.5);
}

TEST_CASE_METHOD(NewSketch, "Erasing and undoing restore the figure", "[sketch]")
{
    drawBiped();
    const Character whole = character();
    press(Qt::Key_Q);
    for (const auto& [line, left] : {std::pair(armDrawnInward, "Head LeftLeg RightLeg"), {spineDrawnDownward, ""}}) {
        clickAt(canvas().view().toPixel(sketch::pointAt(line, 0.7)));
        press(Qt::Key_Delete);
        CHECK(limbNames(character()) == left);
    }
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(character() == whole);
}

TEST_CASE_METHOD(NewSketch, "The spine comes first, and a dot is ignored with a hint", "[sketch]")
{
    press(Qt::Key_E);
    CHECK_THAT(toast(), Catch::Contains("spine comes first"));
    draw(straightLeg);
    CHECK(toast() == "Draw the spine first.");
    drawFigure(spineDrawnDownward, {});
    clickAt(canvas().view().toPixel({0.4, 0.6}));
    CHECK_THAT(toast(), Catch::Contains("too short"));
    CHECK(strokes().size() == 1);
}

TEST_CASE_METHOD(NewSketch, "The figure grows while a stroke is drawn, and Escape abandons it", "[sketch]")
{
    drawFigure(spineDrawnDownward, {});
    const QPoint end = trace(straightLeg);
    waitUntil([this] { return countLimbs(character(), LimbKind::Leg) == 2; });
    press(Qt::Key_Escape);
    QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, end);
    CHECK(limbNames(character()) == "Head");
    CHECK(document().undoStack().count() == 1);
}

TEST_CASE_METHOD(NewSketch, "Mouse moves are not merged while a line is drawn, nor each one previewed", "[sketch]")
{
    const auto merges = [] { return QCoreApplication::testAttribute(Qt::AA_CompressHighFrequencyEvents); };
    QCoreApplication::setAttribute(Qt::AA_CompressHighFrequencyEvents);
    drawFigure(spineDrawnDownward, {});
    CHECK(merges());

    int previews = 0;
    const QObject listener;
    QObject::connect(&document(), &Document::changed, &listener, [&] { ++previews; });
    const QPoint end = trace(straightLeg);
    CHECK_FALSE(merges());
    waitUntil([this] { return countLimbs(character(), LimbKind::Leg) == 2; });
    CHECK(previews == 1);
    press(Qt::Key_Escape);
    CHECK(merges());
    QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, end);

    press(Qt::Key_Q);
    trace({{0, 1.2}, {0.2, 1.2}});
    CHECK(merges());
    QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, end);
}

TEST_CASE_METHOD(NewSketch, "With the Select tool, a drag on the side view's empty space draws depth", "[sketch]")
{
    drawBiped();
    click("showDepth");
    press(Qt::Key_Q);
    draw({{0, 0.95}, {0.3, 0.08}}, "depthCanvas");
    CHECK(joint("RightFoot").z() == Approx(0.3).margin(0.02));
    draw({{0.3, 0.08}, {0.1, 0.08}}, "depthCanvas"); // By its end.
    CHECK(joint("RightFoot").z() == Approx(0.1).margin(0.02));
    draw({{0.15, 1.75}, {0, 1.05}}, "depthCanvas");
    CHECK(strokes()[0].depth.size() >= 2);
}

#if QT_CONFIG(tabletevent)
TEST_CASE_METHOD(NewSketch, "The warnings of an edit go when it is undone", "[sketch]")
{
    drawBiped();
    document().addNotes({warning({.cause = "from opening"})});
    document().edit("Hide", [](Character& edited) {
        edited.boneSettings[boneNamed(edited, "LeftFoot")].flags.hidden = true;
        return Status();
    });
    usePen({{-0.2, 0.5}, {0.3, 0.5}}, QPointingDevice::PointerType::Eraser); // The legs go, and that setting with them.
    CHECK(document().notes().size() == 2);
    press(Qt::Key_Z, Qt::ControlModifier);
    REQUIRE(document().notes().size() == 1);
    CHECK(document().notes()[0].cause == "from opening");
    document().undoStack().redo();
    CHECK(document().notes().size() == 2);
}

TEST_CASE_METHOD(NewSketch, "A pen draws, and its other end erases", "[sketch]")
{
    for (const Polyline& line : {spineDrawnDownward, armDrawnInward, straightLeg})
        usePen(line, QPointingDevice::PointerType::Pen);
    CHECK(limbNames(character()) == "Head LeftArm LeftLeg RightArm RightLeg");
    CHECK(strokes()[2].points == straightLeg);
    usePen({{-0.2, 0.5}, {0.3, 0.5}}, QPointingDevice::PointerType::Eraser);
    CHECK(limbNames(character()) == "Head LeftArm RightArm");
}
#endif

TEST_CASE_METHOD(NewSketch, "A stroke is changed by its label, dragged, redrawn and given depth", "[sketch]")
{
    drawBiped();
    clickLabel("arm");
    CHECK(limbNames(character()) == "Head LeftLeg LeftWing RightLeg RightWing");
    choose("strokeKind", "Guess");
    CHECK(countLimbs(character(), LimbKind::Arm) == 2);

    press(Qt::Key_Q);
    const Vec3 hand = joint("RightHand");
    draw({armDrawnInward.front(), armDrawnInward.front() + Vec2(0, 0.4)});
    CHECK(joint("RightHand").y() - hand.y() == Approx(0.4).margin(0.02));
    click("redrawStroke");
    draw({{0, 1.46}, {0.7, 1.46}});
    CHECK(strokes().size() == 3);
    CHECK(joint("RightUpperArm").x() - joint("RightHand").x() == Approx(0.7).margin(0.02));

    click("showDepth");
    press(Qt::Key_R);
    draw({{0, 0.95}, {0.3, 0.08}}, "depthCanvas");
    CHECK(joint("RightFoot").z() == Approx(0.3).margin(0.02));
}

TEST_CASE_METHOD(NewSketch, "A traced sketch is saved, opened and drawn on again", "[sketch]")
{
    QImage picture(40, 60, QImage::Format_RGB32);
    picture.fill(Qt::red);
    REQUIRE(picture.save(fromPath(folder() / "model.png")));
    answerFile(folder() / "model.png");
    click("choosePicture");
    waitForTasks();
    drawFigure(spineDrawnDownward, {straightLeg});
    answerFile(folder() / "figure.rigw");
    press(Qt::Key_S, Qt::ControlModifier);
    waitForTasks();
    const Sketch saved = *character().sketch;
    press(Qt::Key_W, Qt::ControlModifier);

    open(folder() / "figure.rigw");
    CHECK(*character().sketch == saved);
    CHECK(character().meshes.size() == 1);
    const QColor underneath = canvas().grab().toImage().pixelColor(canvas().view().toPixel({-0.4, 0.4}).toPoint());
    CHECK(underneath.red() > underneath.green() + 50);
    press(Qt::Key_R);
    draw(armDrawnInward);
    CHECK(countLimbs(character(), LimbKind::Arm) == 2);
}

TEST_CASE_METHOD(Artist, "An imported rig changes only when it is fitted to the sketch", "[sketch]")
{
    open(sampleFile("human"));
    const Skeleton before = character().skeleton;
    showTab("Sketch");
    drawFigure(spineDrawnDownward, {{{0, 1.5}, {0.5, 1.9}}, straightLeg});
    CHECK(character().skeleton == before);
    click("fitPose");
    const Vec3 arm = joint("LeftHand") - joint("LeftUpperArm");
    CHECK(toDegrees(angleBetween(arm, {0.5, 0.4, 0})) < 2);
    press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(character().skeleton == before);
}

TEST_CASE_METHOD(NewSketch, "The sketched biped", "[.pictures]")
{
    showOnlySkin();
    drawBiped();
    walk();
    goTo(0.05);
    settle();
    photograph("sketch-biped.png");
}

TEST_CASE_METHOD(NewSketch, "The sketched winged horse", "[.pictures]")
{
    applyTheme(Theme::Light);
    showOnlySkin();
    drawFigure(levelSpine, horseLimbs);
    dragMouse(find<QWidget>("sceneView"), {300, 500}, {230, 500});
    photograph("sketch-horse.png");
}
