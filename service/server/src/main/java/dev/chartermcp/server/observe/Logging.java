package dev.chartermcp.server.observe;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import java.util.concurrent.atomic.LongAdder;
import net.logstash.logback.encoder.LogstashEncoder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.springframework.boot.logging.LoggingSystem;

/** Sets up logs as JSON lines. */
public final class Logging {
    private static final LongAdder DROPPED = new LongAdder();

    /** Standard output is taken when it carries the protocol or a command's answer. */
    public enum Target {
        STDOUT,
        STDERR
    }

    private Logging() {}

    /** {@code level} is for Charter's own messages. Libraries stay at warnings, as their debug output holds headers. */
    public static void configure(String level, Target target) {
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();

        var context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        Level ours = Level.toLevel(level);
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(ours == Level.ERROR ? Level.ERROR : Level.WARN);
        context.getLogger("dev.chartermcp").setLevel(ours);
        // It would warn of each refused credential, which is a security event already.
        context.getLogger("com.github.benmanes.caffeine").setLevel(Level.ERROR);
        // The embedded backend's tokenizer warns that it found no GPU, which it does not use.
        context.getLogger("ai.djl.util.cuda").setLevel(Level.ERROR);
        // A failed start reaches the command line as an exception, which explains it once.
        context.getLogger("org.springframework.boot.diagnostics").setLevel(Level.OFF);
        context.getLogger("org.springframework.boot.web.server.reactive.context")
                .setLevel(Level.ERROR);
        context.getLogger(Events.AUDIT).setLevel(Level.INFO);
        context.getLogger(Events.SECURITY).setLevel(Level.INFO);
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender(context, target));
    }

    /** Writes what is still queued. Nothing is logged afterwards. */
    public static void stop() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
    }

    static long dropped() {
        return DROPPED.sum();
    }

    private static QueuedLog appender(LoggerContext context, Target target) {
        var encoder = new LogstashEncoder();
        encoder.setContext(context);
        encoder.setFindAndRegisterJacksonModules(false);
        encoder.setTimeZone("UTC");
        encoder.getFieldNames().setVersion("[ignore]");
        encoder.getFieldNames().setThread("[ignore]");
        encoder.getFieldNames().setLevelValue("[ignore]");
        encoder.start();

        var log = new QueuedLog(encoder, () -> target == Target.STDOUT ? System.out : System.err, DROPPED::increment);
        log.setContext(context);
        log.start();
        return log;
    }
}
