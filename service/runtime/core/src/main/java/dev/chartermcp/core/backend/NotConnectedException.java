package dev.chartermcp.core.backend;

import io.netty.handler.proxy.ProxyConnectException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** No connection was made, so no part of the request was sent. */
final class NotConnectedException extends ConnectException {
    /** How far it got. */
    enum Stage {
        HOST,
        PROXY,
        HANDSHAKE;

        boolean stopped(Throwable failure) {
            return failure instanceof NotConnectedException unconnected && unconnected.stage == this;
        }
    }

    private final Stage stage;

    NotConnectedException(Stage stage, Throwable cause) {
        this.stage = stage;
        initCause(cause);
    }

    static NotConnectedException of(Throwable failure, boolean secure, boolean proxied) {
        // Netty's own exceptions for a refusal or a missing route are subclasses. A reset is a plain one.
        boolean neverReached = ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause -> cause instanceof UnknownHostException
                        || (cause instanceof SocketException
                                && !String.valueOf(cause.getMessage()).contains("reset"))
                        || cause instanceof ProxyConnectException);
        if (secure && !neverReached) {
            return new NotConnectedException(Stage.HANDSHAKE, failure);
        }
        return new NotConnectedException(proxied ? Stage.PROXY : Stage.HOST, failure);
    }
}
