package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A server on loopback over the JDK's own sockets, which reads one request's head on each connection. */
final class SocketServer implements AutoCloseable {
    interface Answer {
        void give(String head, Socket client) throws IOException;
    }

    final List<String> heads = new CopyOnWriteArrayList<>();
    private final ServerSocket socket;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** {@code socket} is not bound yet. */
    SocketServer(ServerSocket socket, Answer answer) throws IOException {
        this.socket = socket;
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        threads.execute(() -> untilClosed(() -> {
            while (true) {
                Socket client = socket.accept();
                threads.execute(() -> untilClosed(() -> {
                    try (client) {
                        String head = headOf(client.getInputStream());
                        heads.add(head);
                        answer.give(head, client);
                    }
                }));
            }
        }));
    }

    static void reply(Socket client, int status) throws IOException {
        client.getOutputStream()
                .write("HTTP/1.1 %d X\r\nConnection: close\r\nContent-Length: 2\r\n\r\n{}"
                        .formatted(status)
                        .getBytes(ISO_8859_1));
    }

    /** As a proxy does, but to a port of this machine whatever was asked for. */
    static void tunnel(Socket client, int port) throws IOException {
        try (var far = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
            new Thread(() -> untilClosed(() -> client.getInputStream().transferTo(far.getOutputStream()))).start();
            far.getInputStream().transferTo(client.getOutputStream());
        }
    }

    int port() {
        return socket.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        socket.close();
        threads.shutdown();
    }

    private interface Talk {
        void run() throws IOException;
    }

    private static void untilClosed(Talk talk) {
        try {
            talk.run();
        } catch (IOException ended) {
            // The tests look at what the client made of it.
        }
    }

    private static String headOf(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new IOException("No whole request came.");
            }
            head.append((char) next);
        }
        return head.toString();
    }
}
