package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.net.Timeouts;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;

/** One request and its reply. Any thread may call its methods, and all its state belongs to its pool's event loop. */
final class Exchange implements Disposable {
    private final ConnectionPool pool;
    private final FullHttpRequest request;
    private final ReplyReceiver receiver;
    private Disposable timer = () -> {};
    private @Nullable BackendConnection connection;
    private volatile boolean ended;

    Exchange(ConnectionPool pool, FullHttpRequest request, ReplyReceiver receiver) {
        this.pool = pool;
        this.request = request;
        this.receiver = receiver;
    }

    /** It fails with a {@link TimeoutException} if the reply has not ended within {@code timeout} of a request that was sent. */
    Exchange start(@Nullable Duration timeout) {
        pool.run(() -> {
            if (timeout != null) {
                timer = Timeouts.after(timeout, () -> pool.run(() -> expire()));
            }
            pool.take(this::sendOn, this::fail);
        });
        return this;
    }

    /** Pauses or resumes the reading of the reply. */
    void readWhile(BooleanSupplier wanted) {
        pool.run(() -> {
            if (connection != null) {
                connection.setReading(wanted.getAsBoolean());
            }
        });
    }

    @Override
    public void dispose() {
        if (!ended) {
            pool.run(this::abandon);
        }
    }

    void hear(HttpObject part) {
        try {
            if (part instanceof HttpResponse head) {
                receiver.head(head);
            }
            if (!ended && part instanceof HttpContent chunk && chunk.content().isReadable()) {
                receiver.data(chunk.content());
            }
        } catch (RuntimeException refused) {
            fail(refused);
        }
        if (!ended && part instanceof LastHttpContent) {
            pool.giveBack(requireNonNull(end()));
            receiver.end();
        }
    }

    void fail(Throwable failure) {
        if (!ended) {
            abandon();
            receiver.fail(failure);
        }
    }

    private void expire() {
        var late = new TimeoutException();
        fail(connection == null ? new NotConnectedException(NotConnectedException.Stage.HOST, late) : late);
    }

    private void sendOn(BackendConnection taken) {
        if (ended) {
            pool.giveBack(taken);
        } else {
            connection = taken;
            taken.send(request, this);
        }
    }

    /** The rest of this reply must not be taken for the next one. */
    private void abandon() {
        BackendConnection held = end();
        if (held != null) {
            held.close();
        }
    }

    private @Nullable BackendConnection end() {
        BackendConnection held = connection;
        connection = null;
        ended = true;
        timer.dispose();
        return held;
    }
}
