#include "core/ik/goal_edits.hpp"
#include "core/io/open_character.hpp"
#include "core/io/save_character.hpp"
#include "core/motion/frames.hpp"
#include "core/motion/made_clip.hpp"
#include "core/motion/recipes.hpp"
#include "render/crowd_camera.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/disturb.hpp"
#include "tests/widgets/editor.hpp"
#include "widgets/common/text.hpp"
#include "widgets/document/stage.hpp"
#include "widgets/document/tasks.hpp"
#include "widgets/motion/crowd_view.hpp"
#include "widgets/motion/timeline_track.hpp"
#include "widgets/viewport/scene_view.hpp"

#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QThread>
#include <QTreeWidget>

using namespace rigwright;
using namespace rigwright::test;
using Catch::Contains;

namespace {

struct Animator : Editor {
    void start(const std::filesystem::path& file)
    {
        open(file);
        showTab("Motion");
        waitForClips();
    }

    /// A copy of a sample, without its walk if asked.
    std::filesystem::path copyOf(const std::string& sample, const std::string& name, bool withClips = true) const
    {
        Character copy = openCharacter(sampleFile(sample)).value().character;
        if (!withClips)
            copy.clips = {};
        REQUIRE(saveCharacter(copy, folder() / name));
        return folder() / name;
    }

    void waitForClips()
    {
        waitForTasks();
        waitUntil([this] { return document().isFinished(); });
        settle();
        waitForTasks();
    }

    void drop(const std::filesystem::path& file)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(fromPath(file))});
        dropOn(find<QWidget>("clipDropZone"), {40, 60}, data);
        waitForClips();
    }

    void tick(const QString& box)
    {
        QTest::mouseClick(&find<QCheckBox>(box), Qt::LeftButton, {}, {6, 10});
        waitForClips();
    }

    void clickRow(const QString& name, int row) const
    {
        auto& list = find<QTreeWidget>(name);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.topLevelItem(row)).center());
        settle();
    }

    Stage& stage() const { return window().currentPage()->stage(); }
    TimelineTrack& track() const { return find<TimelineTrack>("timelineTrack"); }
    const Clip& shownClip() const { return character().clips[stage().moment().value().clip]; }
    std::string label(const QString& name) const { return find<QLabel>(name).text().toStdString(); }
    Vec3 placeOf(const char* bone) const { return stage().pose()[boneNamed(character(), bone)].translation(); }

    QPoint at(double seconds, const QRectF& row) const
    {
        return {qRound(track().xOf(seconds)), qRound(row.center().y())};
    }

    void scrubTo(double seconds) const
    {
        QTest::mouseClick(&track(), Qt::LeftButton, {}, at(seconds, track().rulerRect()));
        settle();
    }

    void liftLeftHand() const
    {
        auto& view = find<SceneView>("sceneView");
        const QPoint hand = view.camera().project(placeOf("LeftHand")).value().toPoint();
        dragMouse(view, hand, hand - QPoint(0, 130));
    }

    const CrowdPicture& crowdOnce(const std::function<bool(const CrowdCounts&)>& holds) const
    {
        const CrowdView& view = find<CrowdView>("crowdView");
        waitUntil([&] { return !view.picture().image.isNull() && holds(view.picture().counts); });
        return view.picture();
    }
};

} // namespace

TEST_CASE_METHOD(Animator, "A character with no clips walks at one click, which one undo takes back", "[motion]")
{
    start(copyOf("animal", "dog.glb", false));

    click("sampleWalk");
    waitForClips();

    CHECK(stage().isPlaying());
    CHECK(findRecipe(character(), shownClip().name)->origin == ClipOrigin::AnimalWalk);
    CHECK(track().lanes().size() == 4);
    CHECK_THAT(label("retargetReport"), Contains("Slide") && Contains("penetration") && Contains("Reach error"));
    CHECK(document().undoStack().count() == 1);
    document().undoStack().undo();
    CHECK(character().clips.empty());
    CHECK_FALSE(document().isModified());
    document().undoStack().redo();
    waitForClips();
    CHECK(character().clips.size() == 1);
}

TEST_CASE_METHOD(Animator, "A dropped file is retargeted, paired by hand, and relinked when it goes missing",
                 "[motion]")
{
    start(sampleFile("human"));
    drop(folder().write("notes.bvh", "not motion"));
    CHECK_THAT(toast(), Contains("notes.bvh"));
    drop(copyOf("human", "stroll.glb"));
    REQUIRE(shownClip().name == "stroll");
    CHECK(find<QTabBar>("characterTabs").count() == 1);

    scrubTo(0.1);
    const double leftAhead = placeOf("LeftFoot").z() - placeOf("RightFoot").z();
    tick("mirrorClip");
    CHECK(placeOf("RightFoot").z() - placeOf("LeftFoot").z() == Approx(leftAhead).margin(0.02));

    const QImage alone = find<SceneView>("sceneView").grabFramebuffer();
    click("showSource");
    CHECK(find<SceneView>("sceneView").grabFramebuffer() != alone);

    auto& pairs = find<QTreeWidget>("limbPairs");
    QTreeWidgetItem* arm = pairs.findItems("LeftArm", Qt::MatchExactly).at(0);
    pairs.scrollToItem(arm);
    clickRow("limbPairs", pairs.indexOfTopLevelItem(arm));
    auto& menu = find<QMenu>("drivers");
    menu.setActiveAction(menu.actions()[1]); // Qt 6.8 ignores a click that is near where the menu was opened.
    QTest::keyClick(&menu, Qt::Key_Enter);
    waitForClips();
    CHECK(findRecipe(character(), "stroll")->retarget->pairs == std::vector<LimbPair>{{"LeftArm", ""}});

    REQUIRE(saveCharacter(character(), folder() / "hero.rigw"));
    std::filesystem::rename(folder() / "stroll.glb", folder() / "moved.glb");
    start(folder() / "hero.rigw");
    clickRow("clipList", 1);
    CHECK_THAT(label("clipProblem"), Contains("stroll.glb"));
    answerFile(folder() / "moved.glb");
    click("relinkClip");
    waitForClips();
    CHECK(findRecipe(character(), shownClip().name)->retarget->mirror);
}

TEST_CASE_METHOD(Animator, "The timeline steps, plays its range, trims, and corrects contacts", "[motion]")
{
    start(sampleFile("human"));
    const double duration = shownClip().duration;
    const double frame = 1 / frameRateOf(shownClip());
    click("stepForward");
    press(Qt::Key_Period);
    CHECK(stage().moment()->seconds == Approx(2 * frame));

    dragMouse(track(), at(duration, track().rulerRect()) + QPoint(4, 0), at(0.5, track().rulerRect()));
    CHECK(stage().playback().to == Approx(0.5).margin(frame));
    click("loopPlayback");
    type("playSpeed", "4");
    click("timelinePlay");
    waitUntil([&] { return !stage().isPlaying(); });
    CHECK(stage().moment()->seconds == stage().playback().to);

    REQUIRE(track().lanes().size() == 2);
    const Footfalls found = track().lanes()[0].footfalls;
    for (const TimeRange& contact : found.planted) {
        QTest::mouseClick(&track(), Qt::RightButton, {}, at((contact.from + contact.to) / 2, track().laneRect(0)));
        waitForClips();
    }
    dragMouse(track(), at(3 * frame, track().laneRect(0)), at(9 * frame, track().laneRect(0)));
    waitForClips();
    dragMouse(track(), at(9 * frame, track().laneRect(0)), at(12 * frame, track().laneRect(0)));
    waitForClips();
    const Footfalls corrected = footfallsOf(character(), ClipIndex())[0];
    REQUIRE(corrected.planted.size() == 1);
    CHECK(corrected.planted[0].from == Approx(3 * frame));
    CHECK(corrected.planted[0].to == Approx(12 * frame));
    click("resetContacts");
    waitForClips();
    CHECK(track().lanes()[0].footfalls == found);

    click("trimClip");
    CHECK(shownClip().name == "Walk edited");
    CHECK(shownClip().duration == Approx(0.5).margin(frame));
    tick("loopClip");
    click("toEnd");
    const Vec3 last = placeOf("LeftFoot") - placeOf("RightFoot");
    click("toStart");
    CHECK((placeOf("LeftFoot") - placeOf("RightFoot") - last).norm() < 1e-3);
    showTab("Figures");
    waitForTasks();
    CHECK_THAT(label("clipFigures"), Contains("% of the joints move"));
}

TEST_CASE_METHOD(Animator, "Poses are keyed, and blended with a walk as behaviours", "[motion]")
{
    start(sampleFile("human"));
    showTab("Record");
    click("newRecording");
    waitForClips();
    const double low = placeOf("LeftHand").y();
    click("keyPose");
    scrubTo(1);
    liftLeftHand();
    const double high = placeOf("LeftHand").y();
    REQUIRE(high > low + 0.2);
    press(Qt::Key_K);
    waitForClips();

    CHECK(placeOf("LeftHand").y() == Approx(high).margin(1e-4));
    scrubTo(0.1);
    CHECK(placeOf("LeftHand").y() == Approx(low).margin(0.03));
    dragMouse(track(), at(1, track().keyRect()), at(1.5, track().keyRect()));
    CHECK(findRecipe(character(), "Clip")->recording->keys.at(1).seconds == Approx(1.5).margin(0.02));

    showTab("Behaviours");
    click("addBehaviour");
    choose("timelineClip", "Walk");
    click("addBehaviour");
    click("playBlend");
    waitForClips();
    REQUIRE(shownClip().name == "Blend");
    click("toEnd");
    const double half = placeOf("LeftHand").y();
    CHECK(half < high - 0.1);
    type("behaviourWeight", "0");
    waitForClips();
    click("toEnd");
    CHECK(placeOf("LeftHand").y() == Approx(high).margin(1e-3));
    click("playCrossFade");
    CHECK(shownClip().name == "Walk to Clip");
}

TEST_CASE_METHOD(Animator, "A ragdoll that is dropped in Body is recorded live", "[motion]")
{
    start(sampleFile("human"));
    click("recordLive");
    click("recordLive");
    CHECK_THAT(toast(), Contains("Nothing moved", Catch::CaseSensitive::No));

    click("recordLive");
    showTab("Body");
    const double standing = placeOf("Head").y();
    click("dropRagdoll");
    waitUntil([&] { return placeOf("Head").y() < standing / 2; });
    click("recordLive");
    waitForClips();

    REQUIRE(shownClip().name == "Take");
    click("toEnd");
    CHECK(placeOf("Head").y() < standing / 2);
}

TEST_CASE_METHOD(Animator, "A fall is recorded at its own speed, however slowly it is drawn", "[motion]")
{
    start(sampleFile("human"));
    const auto secondsToFall = [&] {
        const BoneIndex head = boneNamed(character(), "Head");
        const Skeleton& skeleton = character().skeleton;
        int frame = 0;
        while (frame < 1000 &&
               toModel(skeleton, sampleClip(skeleton, shownClip(), frame / 100.0))[head].translation().y() > 0.8)
            ++frame;
        return frame / 100.0;
    };
    stage().setMoment(std::nullopt);
    showTab("Record");
    click("recordFall");
    waitForClips();
    REQUIRE(shownClip().name == "Take");
    const double wanted = secondsToFall();
    REQUIRE(wanted < 2);

    stage().setPlaying(false);
    stage().setMoment(std::nullopt);
    click("recordLive");
    showTab("Body");
    const auto slow = QObject::connect(&stage(), &Stage::changed, &stage(), [] { QThread::msleep(250); });
    click("dropRagdoll");
    waitUntil([&] { return placeOf("Head").y() < 0.7; });
    QObject::disconnect(slow);
    click("recordLive");
    waitForClips();

    REQUIRE(shownClip().name == "Take 2");
    CHECK(secondsToFall() == Approx(wanted).margin(0.4)); // With the moment before it was dropped.
}

TEST_CASE_METHOD(Animator, "A live recording takes every pose, even while no timer can fire", "[motion]")
{
    start(sampleFile("human"));
    click("recordLive");
    for (int step = 1; step <= 10; ++step) {
        QThread::msleep(30);
        stage().setMoment(ClipTime{ClipIndex(), 0.05 * step});
    }
    click("recordLive");
    waitForClips();

    CHECK(findRecipe(character(), "Take")->recording->keys.size() == 11);
}

TEST_CASE_METHOD(Animator, "A crowd's skins go to those on screen, and its camera stays over the hills", "[motion]")
{
    start(sampleFile("human"));
    CrowdScene crowd = CrowdScene::create(document().snapshot(), std::array{CrowdClip()}, {}).value();
    REQUIRE(crowd.pose({.count = 400, .hilliness = 1}, 0));
    Camera camera;
    camera.frame({Vec3(-4, 0, -4), Vec3(4, 2, 4)});

    Scene scene{.character = character(), .pose = stage().pose()};
    REQUIRE(crowd.addTo(scene, camera, 6).skinned == 6);
    for (const SceneFigure& figure : scene.figures)
        CHECK(std::ranges::any_of(figure.pose, [&](const Affine& bone) {
            return QRectF({}, camera.size()).contains(camera.project(bone.translation()).value_or(QPointF(-1, -1)));
        }));

    camera.orbit({0, -150});
    keepAboveGround(camera, crowd.crowd().hills(), 0.3);
    const Vec3 eye = camera.rayThrough({}).origin;
    CHECK(eye.y() - groundHeight(crowd.crowd().hills(), eye.x(), eye.z()) == Approx(0.4).margin(0.11));
}

TEST_CASE_METHOD(Animator, "A folder becomes clips that are edited together, a pack and a crowd", "[motion]")
{
    std::filesystem::create_directory(folder() / "takes");
    std::filesystem::create_directory(folder() / "pack");
    for (const char* name : {"takes/amble.glb", "takes/stroll.glb", "takes/stride.glb"})
        copyOf("human", name);
    folder().write("takes/bad.bvh", "nothing");
    start(copyOf("human", "still.glb", false));
    for (int again = 0; again < 2; ++again)
        drop(folder() / "takes");
    REQUIRE(character().clips.size() == 3);
    CHECK(document().undoStack().count() == 1);
    CHECK(std::ranges::count(document().notes(), "bad.bvh", &Diagnostic::place) == 1);

    click("showLibrary");
    type("clipSearch", "str");
    auto& list = find<QTreeWidget>("clipList");
    REQUIRE(list.topLevelItemCount() == 2);
    waitUntil([&] { return list.topLevelItem(0)->text(4) == "yes"; });
    list.selectAll();
    tick("mirrorClip");
    const auto mirrored = [&] {
        return std::ranges::count_if(character().repertoire->recipes,
                                     [](const ClipRecipe& recipe) { return retargetOptionsOf(recipe).mirror; });
    };
    CHECK(mirrored() == 2);
    click("removeClip");
    CHECK(character().clips.size() == 1);
    document().undoStack().setIndex(1);
    waitForClips();
    CHECK(mirrored() == 0);

    clickRow("clipList", 0);
    showTab("Crowd");
    type("crowdCount", "5");
    type("crowdSeconds", "1");
    choose("crowdLayout", "Audience");
    answerFile(folder() / "shot.usda");
    click("exportCrowd");
    waitForTasks();
    answerFile(folder() / "pack");
    click("packForCrowds");
    waitForTasks();
    CHECK(std::filesystem::exists(folder() / "shot.usda"));
    CHECK(std::filesystem::exists(folder() / "pack/motions/amble.fbx"));
    REQUIRE(saveCharacter(character(), folder() / "shot.rigw"));
    CHECK(*openCharacter(folder() / "shot.rigw").value().character.crowd ==
          CrowdSettings{.count = 5, .layout = CrowdLayout::Audience, .seconds = 1});
}

TEST_CASE_METHOD(Animator, "A crowd is skinned near by and instanced beyond", "[motion]")
{
    start(sampleFile("human"));
    showTab("Crowd");
    type("crowdSkinned", "3");
    type("crowdCount", "1");
    const QImage one = crowdOnce([](const CrowdCounts& seen) { return seen.skinned == 1 && seen.asShapes == 0; }).image;
    CHECK(one.pixel(one.rect().center()) != one.pixel(one.width() / 2, 2));

    type("crowdCount", "60");
    crowdOnce([](const CrowdCounts& seen) { return seen.skinned == 3 && seen.asShapes > 10; });

    type("crowdCount", "10000");
    click("crowdAll");
    crowdOnce([](const CrowdCounts& seen) { return seen.asShapes > 9000; });
    showTab("Clips");
    CHECK(find<SceneView>("sceneView").isVisible());
}

TEST_CASE_METHOD(Animator, "The Motion workspace", "[.pictures]")
{
    start(copyOf("human", "hero.glb", false));
    drop(copyOf("human", "stroll.glb"));
    choose("travel", "Root motion");
    type("hillHeight", "0.3");
    for (const char* button : {"mesh-solid", "showTrails", "showSource"})
        click(button);
    for (const char* guide : {"showBones", "showIkPlanes", "showAxes"})
        window().findChild<QAction*>(guide)->trigger();
    waitForClips();
    scrubTo(0.6);
    photograph("motion.png");
}

TEST_CASE_METHOD(Animator, "Before and after body contacts", "[.pictures]")
{
    Character hero = stout(openCharacter(sampleFile("human")).value().character);
    hero.clips = {};
    REQUIRE(saveCharacter(hero, folder() / "stout.glb"));
    start(folder() / "stout.glb");
    for (const char* button : {"sampleWalk", "mesh-solid"})
        click(button);
    for (const char* guide : {"showBones", "showIkPlanes", "showAxes"})
        window().findChild<QAction*>(guide)->trigger();
    waitForClips();
    QImage both(960, 560, QImage::Format_RGB32);
    for (const int left : {480, 0}) {
        scrubTo(0.3);
        const QImage view =
            find<SceneView>("sceneView").grabFramebuffer().scaledToHeight(560, Qt::SmoothTransformation);
        QPainter(&both).drawImage(left, 0, view, view.width() / 2 - 240, 0, 480, 560);
        tick("bodyContacts");
    }
    CHECK(both.save("body_contacts.png"));
}

TEST_CASE_METHOD(Animator, "The clip library", "[.pictures]")
{
    std::filesystem::create_directory(folder() / "takes");
    for (const char* name : {"takes/amble.glb", "takes/stroll.glb"})
        copyOf("human", name);
    copyOf("animal", "takes/prowl.glb");
    start(sampleFile("human"));
    drop(folder() / "takes");
    click("showLibrary");
    emit find<QTreeWidget>("clipList").header()->sectionClicked(7);
    QTest::qWait(3000);
    photograph("library.png");
}

TEST_CASE_METHOD(Animator, "The frames of the README's tour", "[.pictures]")
{
    int frame = 0;
    const auto film = [&](int frames, const std::function<void(int)>& step) {
        for (int each = 0; each < frames; ++each) {
            step(each);
            photograph(QString("tour-%1.png").arg(frame++, 3, 10, QChar('0')));
        }
    };
    start(sampleFile("human"));
    Stage& shown = window().currentPage()->stage();
    const auto walk = [&](int step) { shown.setMoment(ClipTime{{}, step / 12.0}); };
    showTab("Map");
    film(12, walk);
    showTab("Body");
    film(12, walk);
    showTab("Motion");
    showTab("Crowd");
    type("crowdSkinned", "200");
    crowdOnce([](const CrowdCounts& seen) { return seen.skinned > 20; });
    shown.setPlaying(false);
    film(12, [&](int step) {
        walk(step);
        QTest::qWait(1200);
    });
}

TEST_CASE_METHOD(Animator, "A crowd", "[.pictures]")
{
    start(sampleFile("human"));
    showTab("Crowd");
    click("timelinePlay");
    type("crowdSkinned", "200");
    crowdOnce([](const CrowdCounts& seen) { return seen.skinned > 20; });
    QTest::qWait(2000);
    photograph("crowd.png");
}

TEST_CASE_METHOD(Animator, "A borrowed walk is corrected by a slider, a kept pose and a key", "[motion]")
{
    start(copyOf("human", "still.glb", false));
    click("sampleWalk");
    waitForClips();
    scrubTo(0.5);
    const double hips = placeOf("Hips").y();
    const double hand = placeOf("LeftHand").y();

    showTab("Posture");
    type("hipHeight", "-10");
    waitForClips();
    CHECK(placeOf("Hips").y() == Approx(hips - 0.1).margin(0.02));
    liftLeftHand();
    click("keepPose");
    waitForClips();
    CHECK(placeOf("LeftHand").y() > hand + 0.1);
    CHECK_FALSE(hasTestPose(character()));
    click("resetPosture");
    waitForClips();

    showTab("Record");
    liftLeftHand();
    const double high = placeOf("LeftHand").y();
    press(Qt::Key_K);
    waitForClips();
    CHECK(character().clips.size() == 1);
    CHECK(placeOf("LeftHand").y() == Approx(high).margin(1e-3));
    dragMouse(track(), at(0.5, track().keyRect()), at(1, track().keyRect()));
    waitForClips();
    scrubTo(0.5);
    CHECK(placeOf("LeftHand").y() == Approx(hand).margin(0.01));
}

TEST_CASE_METHOD(Animator, "A source is corrected in a tab of its own, and kept by the project", "[motion]")
{
    start(copyOf("human", "still.glb", false));
    drop(copyOf("human", "stroll.glb"));
    const Document& host = document();

    click("correctSource");
    REQUIRE(window().pageCount() == 2);
    document().edit("Rename",
                    [](Character& source) { return renameNode(source, nodeNamed(source, "LeftArm").id, "Port"); });
    settle();
    CHECK(window().closePage(1));
    waitForClips();

    CHECK(host.isModified());
    const std::vector<LimbPair>& pairs = findMadeClip(character(), "stroll")->retargeted->pairs;
    CHECK(std::ranges::count(pairs, LimbPair{"LeftArm", "Port"}) == 1);
    document().undoStack().undo();
    CHECK(character().repertoire->sources.empty());
}
