#pragma once

#include "core/body/body_fit.hpp"
#include "core/pose/poser.hpp"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <limits>

namespace rigwright {

class Document;

/// How the stage runs through a clip.
struct Playback {
    double speed = 1;
    bool loop = true;
    /// The part that plays, in seconds. Choosing another clip opens it to the whole again.
    double from = 0;
    double to = std::numeric_limits<double>::infinity();
};

/// The character as it is shown now, posed by the one pipeline. What is chosen here is neither saved nor undone.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(Document& document, QObject* parent = nullptr);

    /// Unset at rest.
    [[nodiscard]] const std::optional<ClipTime>& moment() const { return m_request.clip; }
    void setMoment(std::optional<ClipTime> moment);
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    /// Starts with the first clip if none is chosen.
    void setPlaying(bool playing);
    [[nodiscard]] const Playback& playback() const { return m_playback; }
    void setPlayback(const Playback& playback);

    /// Off at first, so that a mapping is made on the rest pose.
    void showTestPose(bool shown);
    void showRollExtraction(bool shown);
    void showConstraints(bool shown);
    /// Draws every limb in to this share of its length. Unset ends the check.
    void checkLimbs(std::optional<double> ratio, bool withEffectors = false);
    /// Shows this pose, such as a simulation's, in place of the pipeline's. A change of the skeleton's size drops it.
    void setOverride(std::optional<ModelPose> pose);

    /// Which pick of the mesh variants is worn. Unset, every mesh is.
    [[nodiscard]] std::optional<std::uint32_t> pick() const { return m_pick; }
    void wear(std::optional<std::uint32_t> pick);
    /// By mesh, whether that pick leaves it off.
    [[nodiscard]] std::vector<bool> hiddenMeshes() const;

    /// In character space.
    [[nodiscard]] const ModelPose& pose() const { return m_override ? *m_override : m_posed.bones; }
    [[nodiscard]] const Posed& posed() const { return m_posed; }
    [[nodiscard]] bool isOverridden() const { return m_override.has_value(); }
    /// The diagonal of the resting skeleton's box, in metres.
    [[nodiscard]] double size() const { return m_size; }
    /// The defaults of the body, found when they are first asked for. Good until the document next changes.
    [[nodiscard]] const BodyFit& bodyFit() const;

signals:
    void changed();

private:
    void followDocument();
    void repose();
    void advance();
    [[nodiscard]] std::pair<double, double> playedSeconds() const;

    Document& m_document;
    Poser m_poser;
    PoseRequest m_request{.testPose = false};
    Posed m_posed;
    std::optional<ModelPose> m_override;
    std::optional<std::uint32_t> m_pick = 0;
    Playback m_playback;
    std::string m_clipName; ///< What the clip on show is found by when an edit has moved it in the list.
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    double m_size = 1;
    mutable std::optional<BodyFit> m_bodyFit;
    mutable std::shared_ptr<const Character> m_bodyFitChecked;
};

} // namespace rigwright
