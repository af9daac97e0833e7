import cn.nukkit.Player;
import cn.nukkit.command.Command;
import cn.nukkit.command.CommandSender;
import cn.nukkit.entity.Entity;
import cn.nukkit.event.EventHandler;
import cn.nukkit.event.Listener;
import cn.nukkit.event.entity.EntityDeathEvent;
import cn.nukkit.event.player.PlayerJoinEvent;
import cn.nukkit.level.GameRule;
import cn.nukkit.level.Level;
import cn.nukkit.level.Position;
import cn.nukkit.math.Vector3;
import cn.nukkit.plugin.PluginBase;
import cn.nukkit.potion.Effect;
import cn.nukkit.scheduler.TaskHandler;
import com.google.gson.Gson;
import io.netty.util.ResourceLeakDetector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;

/** Answers as Wildrock's stagehand does. The mobs and their AI are the server's own. */
public class Stagehand extends PluginBase implements Listener {
    private static final int MIDNIGHT = 18000;
    private static final long FOLLOW_MILLISECONDS = 500;
    private static final double LEAST_STEP = 1e-3;
    private static final Map<String, String> NAMES = Map.of(
            "cow", "Cow", "sheep", "Sheep", "pig", "Pig", "chicken", "Chicken",
            "zombie", "Zombie", "skeleton", "Skeleton", "villager_v2", "Villager");

    private record Haunt(String kind, Vector3 site, double radius) {}

    private final Random random = new Random(1);
    private final Map<Entity, Haunt> haunts = new IdentityHashMap<>();
    private final Map<String, Vector3> footsteps = new HashMap<>();
    private final Map<String, Double> stepping = new HashMap<>();
    private Map<Entity, Vector3> earlier = Map.of();
    private TaskHandler stepCounter;
    private Level land;
    private double walked;
    private int lastCensus;
    private long lastFollowed;

    @Override
    public void onEnable() {
        // The server asks Netty to trace every buffer, which is a cost of debugging, not of mobs.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        // The server outlives its input, and must not outlive a benchmark that is killed.
        ProcessHandle.current().parent().orElseThrow().onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        land = getServer().getDefaultLevel();
        land.getGameRules().setGameRule(GameRule.DO_DAYLIGHT_CYCLE, false);
        land.getGameRules().setGameRule(GameRule.DO_WEATHER_CYCLE, false);
        land.setTime(MIDNIGHT);
        land.setRaining(false);
        getServer().getPluginManager().registerEvents(this, this);
        getServer().getScheduler().scheduleRepeatingTask(this, this::followPlayers, 1);
        getServer().getScheduler().scheduleTask(this, () -> say("The stage is ready"));
    }

    @Override
    public boolean onCommand(CommandSender sender, Command command, String label, String[] words) {
        Object[] reply = {null, null};
        try {
            reply[0] = obey(words[0], Arrays.copyOfRange(words, 1, words.length));
        } catch (RuntimeException error) {
            reply[1] = error.toString();
        }
        say("stage " + new Gson().toJson(reply));
        return true;
    }

    @EventHandler
    public void protect(PlayerJoinEvent event) {
        Player player = event.getPlayer();
        Map.of(Effect.DAMAGE_RESISTANCE, 3, Effect.REGENERATION, 5).forEach((id, amplifier) ->
                player.addEffect(Effect.getEffect(id).setAmplifier(amplifier)
                        .setDuration(Integer.MAX_VALUE).setVisible(false)));
        player.setFoodEnabled(false);
        say(player.getName() + " joined");
    }

    @EventHandler
    public void replace(EntityDeathEvent event) {
        Haunt haunt = haunts.remove(event.getEntity());
        if (haunt != null) {
            getServer().getScheduler().scheduleDelayedTask(this, () -> spawn(haunt), 1);
        }
    }

    private Object obey(String method, String[] words) {
        switch (method) {
            case "clock": return clock();
            case "census": return census();
            case "teleport": return getServer().getPlayerExact(words[0]).teleport(place(words, 1));
            case "scatter": scatter(words); return null;
            case "count_steps": countSteps(); return null;
            case "steps": stepCounter.cancel(); return stepping;
            case "clear": clear(); return null;
            default: throw new IllegalArgumentException("no such order: " + method);
        }
    }

    private Map<String, Number> clock() {
        return Map.of(
                "time", System.nanoTime() / 1e9,
                "cpu", ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos() / 1e9,
                "tick", getServer().getTick(),
                "players", getServer().getOnlinePlayers().size(),
                "walked", walked);
    }

    private Map<String, Integer> census() {
        Map<Entity, Vector3> now = new IdentityHashMap<>();
        int frozen = 0, watched = 0, moved = 0;
        for (Entity mob : haunts.keySet()) {
            if (mob.closed) continue;
            now.put(mob, positionOf(mob));
            if (!earlier.containsKey(mob)) continue;
            watched++;
            // Any mob may miss a tick here, so one that had any at all is credited with them all.
            if (mob.lastUpdate < lastCensus) frozen++;
            if (mob.distance(earlier.get(mob)) > 1) moved++;
        }
        earlier = now;
        lastCensus = getServer().getTick();
        return Map.of("mobs", now.size(), "frozen", frozen, "watched", watched, "moved", moved);
    }

    private void scatter(String[] words) {
        String[] kinds = words[0].split(",");
        for (int i = 0; i < Integer.parseInt(words[1]); i++) {
            spawn(new Haunt(kinds[i % kinds.length], place(words, 2), Double.parseDouble(words[5])));
        }
    }

    private void spawn(Haunt haunt) {
        double angle = 2 * Math.PI * random.nextDouble();
        double reach = haunt.radius * Math.sqrt(random.nextDouble());
        Vector3 place = haunt.site.add(reach * Math.cos(angle), 0, reach * Math.sin(angle));
        Entity mob = Entity.createEntity(NAMES.get(haunt.kind), Position.fromObject(place, land));
        mob.spawnToAll();
        haunts.put(mob, haunt);
    }

    private void countSteps() {
        Map<Entity, Vector3> last = new IdentityHashMap<>();
        stepCounter = getServer().getScheduler().scheduleRepeatingTask(this, () -> {
            for (Entity mob : haunts.keySet()) {
                Vector3 before = last.put(mob, positionOf(mob));
                if (before == null) continue;
                double step = Math.hypot(mob.x - before.x, mob.z - before.z);
                stepping.merge("mob_ticks", 1.0, Double::sum);
                if (mob.lastUpdate == getServer().getTick() - 1) stepping.merge("ticked", 1.0, Double::sum);
                if (step > LEAST_STEP) {
                    stepping.merge("steps", 1.0, Double::sum);
                    stepping.merge("blocks", step, Double::sum);
                }
            }
        }, 1);
    }

    private void clear() {
        haunts.clear();
        for (Entity entity : land.getEntities()) {
            if (!(entity instanceof Player)) entity.close();
        }
    }

    /** By the clock: if ticks are slow, ten of them would cut the corners of a route. */
    private void followPlayers() {
        if (System.currentTimeMillis() - lastFollowed < FOLLOW_MILLISECONDS) return;
        lastFollowed = System.currentTimeMillis();
        for (Player player : getServer().getOnlinePlayers().values()) {
            Vector3 before = footsteps.put(player.getName(), positionOf(player));
            if (before != null) walked += player.distance(before);
        }
    }

    private static Vector3 positionOf(Entity entity) {
        return new Vector3(entity.x, entity.y, entity.z);
    }

    private static Vector3 place(String[] words, int from) {
        double[] xyz = Arrays.stream(words, from, from + 3).mapToDouble(Double::parseDouble).toArray();
        return new Vector3(xyz[0], xyz[1], xyz[2]);
    }

    /** On a line of its own, whatever prompt the console has shown. */
    private static void say(String line) {
        System.out.println("\n" + line);
    }
}
