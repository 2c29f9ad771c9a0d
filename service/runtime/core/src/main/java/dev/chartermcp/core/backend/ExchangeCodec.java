package dev.chartermcp.core.backend;

import dev.chartermcp.core.request.Trace;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.CombinedChannelDuplexHandler;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * HTTP/1.1 in which a request gets its own final reply or none. The library's codec passes an interim reply on as the
 * answer, and keeps a connection on which more came than was asked for; either hands a reply to the next call.
 */
final class ExchangeCodec extends CombinedChannelDuplexHandler<HttpResponseDecoder, HttpRequestEncoder> {
    private final Runnable onStrayBytes;
    private @Nullable HttpRequest unanswered;
    private @Nullable String earlierRequestId;
    private boolean sentWhole;
    private boolean interim;
    private boolean retired;

    /** {@code onStrayBytes} hears when the other side sends what no request asked for. */
    ExchangeCodec(Runnable onStrayBytes) {
        this.onStrayBytes = onStrayBytes;
        init(new Decoder(), new Encoder());
    }

    /** Whether the connection must take no further request. */
    boolean isRetired() {
        return retired;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    private void abandon(ChannelHandlerContext context) {
        unanswered = null;
        retired = true;
        context.close();
    }

    private final class Encoder extends HttpRequestEncoder {
        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
            if (message instanceof HttpRequest request) {
                if (unanswered == null) {
                    unanswered = request;
                    sentWhole = false;
                } else {
                    abandon(context);
                }
            }
            super.write(
                    context,
                    message,
                    message instanceof LastHttpContent
                            ? promise.unvoid().addListener(written -> sentWhole = written.isSuccess())
                            : promise);
        }
    }

    private final class Decoder extends HttpResponseDecoder {
        private final List<Object> parts = new ArrayList<>(2);

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) throws Exception {
            if (unanswered == null) {
                bytes.skipBytes(bytes.readableBytes());
                onStrayBytes.run();
                abandon(context);
                return;
            }
            super.decode(context, bytes, parts);
            for (Object part : parts) {
                if (belongsToTheReply(context, (HttpObject) part, bytes)) {
                    out.add(part);
                } else {
                    ReferenceCountUtil.release(part);
                }
            }
            parts.clear();
        }

        @Override
        protected boolean isContentAlwaysEmpty(HttpMessage head) {
            return (unanswered != null && unanswered.method().equals(HttpMethod.HEAD))
                    || super.isContentAlwaysEmpty(head);
        }

        private boolean belongsToTheReply(ChannelHandlerContext context, HttpObject part, ByteBuf rest) {
            HttpRequest request = unanswered;
            if (request == null) {
                return false;
            }
            if (part.decoderResult().isFailure()) {
                retired = true;
                return true;
            }
            String requestId = request.headers().get(Trace.REQUEST_ID);
            if (part instanceof HttpResponse head) {
                if (head.status().code() == 101 || answersAnEarlierRequest(head, requestId)) {
                    onStrayBytes.run();
                    abandon(context);
                    return false;
                }
                interim = head.status().codeClass() == HttpStatusClass.INFORMATIONAL;
                retired |= !HttpUtil.isKeepAlive(head);
            }
            if (part instanceof LastHttpContent && !interim) {
                unanswered = null;
                earlierRequestId = requestId;
                if (rest.isReadable() || !sentWhole) {
                    retired = true;
                }
            }
            return !interim;
        }

        /** Only a backend that echoes the id can be caught repeating a reply after the next request has left. */
        private boolean answersAnEarlierRequest(HttpResponse head, @Nullable String requestId) {
            String echoed = head.headers().get(Trace.REQUEST_ID);
            return echoed != null && echoed.equals(earlierRequestId) && !echoed.equals(requestId);
        }
    }
}
