#pragma once

#include "app/editing/navigator.h"
#include "app/notices.h"
#include "app/settings.h"
#include "life/history/simulation.h"
#include "life/picture/script_player.h"

namespace lifescope {

/// Shows a pattern as the script in its comments asks: the view, the speed, pauses and loops.
///
/// The script is obeyed from `begin` until the cells are changed or replaced. It lets go of the
/// camera as soon as anything else moves that. Its labels show in any case.
class Presentation {
 public:
  /// What `begin` may change besides the camera.
  struct Freedoms {
    bool setsSpeed = true;
    bool startsRun = true;
    bool setsGrid = true;
  };

  const ViewerScript& script() const { return player_.script(); }
  /// Whether the script says anything of the view or of playing.
  bool hasDirections() const;
  bool isPlaying() const { return isPlaying_; }
  /// True while the run is held by a pause of the script's, in which the camera may move.
  bool isResting() const { return isResting_; }
  const std::string& caption() const { return caption_; }
  /// The world's generation, as the script counts it.
  Generation generationOf(const World& world) const;
  /// The cells a generation by which the script moves the camera, if it still does.
  std::optional<glm::dvec2> velocity() const;
  /// `style`, with grid lines as the script wants them until the user switches them.
  Style styled(Style style) const;
  /// `settings`, with the user's own speed in the place of one that the script has set.
  Settings withUsersSpeed(Settings settings) const;

  /// How many pixels of the view stand for one of the script's.
  double pixelSize() const { return pixelSize_; }
  void setPixelSize(double pixelSize) { pixelSize_ = pixelSize; }
  /// Reads the script again if the comments have changed.
  void keepInStep(const World& world);
  /// Starts to obey the script at the next frame, counting from the timeline's first generation.
  void begin(Freedoms freedoms) { pending_ = freedoms; }
  /// Stops, and gives the user's own speed back.
  void end(Settings& settings);

  /// Call these two around each frame's running. The first limits, pauses or loops the run, and the
  /// second moves the camera.
  Task<> pace(Simulation& simulation, const Navigator& navigator, Settings& settings,
              Notices& notices, double now);
  void aim(const World& world, Navigator& navigator, const Settings& settings);

  /// The label that is being edited, as an index into the script's.
  std::optional<std::size_t> chosenLabel;

 private:
  void start(Simulation& simulation, const Navigator& navigator, Settings& settings,
             Notices& notices, double now);
  void stopIfCellsChanged(const Simulation& simulation, Settings& settings);
  void stop();
  void setSpeed(Settings& settings, double speed);
  Shot shotFor(const World& world, const Navigator& navigator) const;

  Description description_;
  ScriptPlayer player_;
  double pixelSize_ = 1;
  std::optional<Freedoms> pending_;
  Freedoms freedoms_;
  bool isPlaying_ = false;
  bool isResting_ = false;
  /// The change that the script's cells came from, and the start of its timeline.
  std::weak_ptr<Timeline::Event> event_;
  const Timeline::Event* startEvent_ = nullptr;
  Generation origin_ = 0;  ///< The world's generation that the script counts as 0.
  ScriptTime time_;
  double lastFrame_ = 0;
  bool hasStoppedHere_ = false;  ///< Whether STOP has paused the run at this generation.
  std::string caption_;

  Camera opening_;       ///< The view when the script began.
  bool steers_ = false;  ///< Whether the script still moves the camera.
  /// How `aim` last left the navigator. Any difference means that the user has taken over.
  bool keptFitted_ = false;
  Camera aimedAt_;
  std::optional<bool> grid_;     ///< Whether the script wants grid lines, if it says.
  bool usersGrid_ = true;        ///< The user's own setting for them when the script began.
  std::optional<double> speed_;  ///< The last that the script has set.
  Pace usersPace_;               ///< From before the script set a speed.
};

}  // namespace lifescope
