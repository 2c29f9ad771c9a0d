package dev.chartermcp.core.observe;

import org.slf4j.spi.LoggingEventBuilder;

/** What the log can promise of audit records. The defaults are those of a log that a host application keeps. */
public interface AuditTrail {
    AuditTrail OF_THE_HOST = new AuditTrail() {};

    /** Takes a place for one record, which must then be logged through {@link #reserved}. */
    default boolean reserve() {
        return true;
    }

    /** Marks the record whose place was taken. */
    default LoggingEventBuilder reserved(LoggingEventBuilder record) {
        return record;
    }

    /** Whether {@link #reserve} would fail. */
    default boolean isStalled() {
        return false;
    }

    /** Whether the log is known to write a record's key-value pairs. Otherwise its message repeats them. */
    default boolean isStructured() {
        return false;
    }
}
