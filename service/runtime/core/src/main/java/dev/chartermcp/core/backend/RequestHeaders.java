package dev.chartermcp.core.backend;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.BackendContract;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;

/** Every request gets the caller's identity and its trace here, and nowhere else. */
record RequestHeaders(BackendContract.IdentityHeaders identity) {

    void write(HttpHeaders headers, BackendRequest request, Sender sender) {

        request.headers().forEach(headers::set);

        Caller caller = sender.caller();
        if (caller != null) {
            setIfPresent(headers, identity.organizationId(), caller.organizationId());
            setIfPresent(headers, identity.userId(), caller.userId());
            setIfPresent(headers, identity.scopeType(), caller.scopeType().wireName());
        }
        Trace trace = sender.trace();
        headers.set(Trace.REQUEST_ID, trace.requestId());
        setIfPresent(headers, Trace.PARENT, trace.traceparent());
        setIfPresent(headers, Trace.STATE, trace.tracestate());
    }

    private static void setIfPresent(HttpHeaders headers, @Nullable CharSequence name, @Nullable String value) {
        if (name != null && value != null) {
            headers.set(name, value);
        }
    }
}
