package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * A backend that writes raw bytes. An agent's id names the {@link Script} by which it is answered, and the agent is named
 * after the tenant that asked, so a reply shows whom it was meant for.
 */
final class WireBackend implements AutoCloseable {
    enum Script {
        PLAIN,
        CHUNKED,
        IN_PIECES,
        CONTINUE,
        PROCESSING,
        EARLY_HINTS,
        TWICE,
        TWICE_IN_PIECES,
        TWICE_LATE,
        JUNK_AFTER,
        BODY_AFTER_NO_CONTENT,
        SHORT_LENGTH,
        UPGRADE,
        CUT_OFF,
        TOO_LATE;

        /** Whether the request's own reply comes, whole and in time. */
        boolean answers() {
            return compareTo(JUNK_AFTER) <= 0;
        }

        boolean sendsMoreThanAsked() {
            return compareTo(TWICE) >= 0 && compareTo(UPGRADE) <= 0;
        }
    }

    static final int TIMEOUT_MILLIS = 2_000;

    private final ServerSocket listener = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger connections = new AtomicInteger();

    WireBackend() throws IOException {
        threads.execute(this::accept);
    }

    String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    int connections() {
        return connections.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                connections.incrementAndGet();
                threads.execute(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private static void serve(Socket socket) {
        try (socket) {
            socket.setTcpNoDelay(true);
            var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                Map<String, String> headers = in.lines()
                        .takeWhile(header -> !header.isEmpty())
                        .map(header -> header.split(": ", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
                String id = line.replaceAll(".*/agents/| HTTP.*", "");
                Script script = Script.valueOf(id.split("-", 2)[0]);
                for (String piece : pieces(script, id, headers)) {
                    socket.getOutputStream().write(piece.getBytes(UTF_8));
                    if (script != Script.PLAIN) {
                        Thread.sleep(script == Script.TOO_LATE && piece.isEmpty() ? TIMEOUT_MILLIS + 300 : 40);
                    }
                }
                if (script == Script.CUT_OFF) {
                    return;
                }
            }
        } catch (IOException | UncheckedIOException | InterruptedException hungUp) {
            // The server has dropped this connection, as it may.
        }
    }

    private static List<String> pieces(Script script, String id, Map<String, String> headers) {
        String body = "{\"id\":\"%s\",\"name\":\"%s\"}".formatted(id, headers.get("X-MCP-Organization-Id"));
        // Nothing else tells a repeated reply from the next one, once the next request has left.
        String head = "HTTP/1.1 200 OK\r\n"
                + (script == Script.TWICE_LATE ? "X-Request-Id: " + headers.get("X-Request-Id") + "\r\n" : "");
        String reply = head + "Content-Length: " + body.length() + "\r\n\r\n" + body;
        return switch (script) {
            case PLAIN -> List.of(reply);
            case CHUNKED ->
                List.of(
                        head + "Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n".formatted(body.length(), body),
                        "0\r\n\r\n");
            case IN_PIECES -> List.of(reply.substring(0, 9), reply.substring(9, 45), reply.substring(45));
            case CONTINUE -> List.of("HTTP/1.1 100 Continue\r\n\r\n", reply);
            case PROCESSING -> List.of("HTTP/1.1 102 Processing\r\n\r\n", "HTTP/1.1 102 Processing\r\n\r\n", "", reply);
            case EARLY_HINTS -> List.of("HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + reply);
            case TWICE -> List.of(reply + reply);
            case TWICE_IN_PIECES -> List.of(reply + reply.substring(0, 5), "", reply.substring(5));
            case TWICE_LATE -> List.of(reply, "", reply);
            case JUNK_AFTER -> List.of(reply + "junk");
            case BODY_AFTER_NO_CONTENT ->
                List.of("HTTP/1.1 204 No Content\r\n\r\n" + reply.substring(0, 20), reply.substring(20));
            case SHORT_LENGTH ->
                List.of(head + "Content-Length: 2\r\n\r\n{}" + reply.substring(0, 20), reply.substring(20));
            case UPGRADE -> List.of("HTTP/1.1 101 Switching Protocols\r\nUpgrade: other\r\n\r\n", reply);
            case CUT_OFF -> List.of(reply.substring(0, reply.length() - 3));
            case TOO_LATE -> List.of("", reply);
        };
    }
}
