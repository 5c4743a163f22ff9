#pragma once

#include "core/body/body_fit.hpp"
#include "core/pose/poser.hpp"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace rigwright {

class Document;

/// The character as it is shown now, posed by the one pipeline. What is chosen here is neither saved nor undone.
class Stage : public QObject {
    Q_OBJECT

public:
    explicit Stage(Document& document, QObject* parent = nullptr);

    /// Unset at rest.
    [[nodiscard]] const std::optional<ClipTime>& moment() const { return m_request.clip; }
    void setMoment(std::optional<ClipTime> moment);
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    /// Loops the clip in real time, starting with the first clip if none is chosen.
    void setPlaying(bool playing);

    /// Off at first, so that a mapping is made on the rest pose.
    void showTestPose(bool shown);
    void showRollExtraction(bool shown);
    /// Draws every limb in to this share of its length. Unset ends the check.
    void checkLimbs(std::optional<double> ratio, bool withEffectors = false);
    /// Shows this pose, such as a simulation's, in place of the pipeline's. A change of the skeleton's size drops it.
    void setOverride(std::optional<ModelPose> pose);

    /// In character space.
    [[nodiscard]] const ModelPose& pose() const { return m_override ? *m_override : m_posed.bones; }
    [[nodiscard]] const Posed& posed() const { return m_posed; }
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

    Document& m_document;
    Poser m_poser;
    PoseRequest m_request{.testPose = false};
    Posed m_posed;
    std::optional<ModelPose> m_override;
    QTimer m_ticker;
    QElapsedTimer m_sinceTick;
    double m_size = 1;
    mutable std::optional<BodyFit> m_bodyFit;
    mutable std::shared_ptr<const Character> m_bodyFitChecked;
};

} // namespace rigwright
