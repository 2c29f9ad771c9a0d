package dev.chartermcp.boot.standalone;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import dev.chartermcp.core.observe.AuditTrail;
import dev.chartermcp.core.observe.EventLog;
import java.io.OutputStream;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import net.logstash.logback.encoder.LogstashEncoder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.slf4j.spi.LoggingEventBuilder;
import org.springframework.boot.logging.LoggingSystem;

/** Sets up logs as JSON lines. */
public final class Logging {
    private static final LongAdder DROPPED = new LongAdder();

    /** Absent where the log is someone else's to keep, as over stdio. */
    private static volatile @Nullable QueuedLog auditTrail;

    /** Follows whichever log was configured last. */
    static final AuditTrail AUDIT_TRAIL = new AuditTrail() {
        @Override
        public boolean reserve() {
            QueuedLog trail = auditTrail;
            return trail == null || trail.reserve();
        }

        @Override
        public LoggingEventBuilder reserved(LoggingEventBuilder record) {
            return auditTrail == null ? record : record.addMarker(QueuedLog.RESERVED);
        }

        @Override
        public boolean isStalled() {
            QueuedLog trail = auditTrail;
            return trail != null && !trail.canReserve();
        }

        @Override
        public boolean isStructured() {
            return true;
        }
    };

    /** Standard output is taken when it carries the protocol or a command's answer. */
    public enum Target {
        STDOUT,
        STDERR
    }

    private Logging() {}

    /** {@code level} is for Charter's own messages. Libraries stay at warnings, as their debug output holds headers. */
    public static void configure(String level, Target target) {
        auditTrail = null;
        install(level, () -> target == Target.STDOUT ? System.out : System.err);
    }

    /** Like {@link #configure}, and from then on a call runs only if its audit record can be kept for {@code out}. */
    public static void configureAsAuditTrail(String level, OutputStream out) {
        auditTrail = install(level, () -> out);
    }

    /** The audit and security loggers keep their level. */
    static void setLevel(String logger, String level) {
        if (!logger.equals(EventLog.AUDIT) && !logger.equals(EventLog.SECURITY)) {
            ((LoggerContext) LoggerFactory.getILoggerFactory())
                    .getLogger(logger)
                    .setLevel(Level.toLevel(level, Level.INFO));
        }
    }

    private static QueuedLog install(String level, Supplier<OutputStream> out) {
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
        context.getLogger(EventLog.AUDIT).setLevel(Level.INFO);
        context.getLogger(EventLog.SECURITY).setLevel(Level.INFO);
        QueuedLog log = appender(context, out);
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(log);
        return log;
    }

    /** Writes what is still queued. Nothing is logged afterwards. */
    public static void stop() {
        ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
    }

    static long dropped() {
        return DROPPED.sum();
    }

    private static QueuedLog appender(LoggerContext context, Supplier<OutputStream> out) {
        var encoder = new LogstashEncoder();
        encoder.setContext(context);
        encoder.setFindAndRegisterJacksonModules(false);
        encoder.setTimeZone("UTC");
        encoder.setIncludeTags(false);
        encoder.getFieldNames().setVersion("[ignore]");
        encoder.getFieldNames().setThread("[ignore]");
        encoder.getFieldNames().setLevelValue("[ignore]");
        encoder.start();

        var log = new QueuedLog(encoder, out, DROPPED::increment);
        log.setContext(context);
        log.start();
        return log;
    }
}
