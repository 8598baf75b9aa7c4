"""The names that runtimes and test runners provide, and those that the extractor and the rules agree on."""

# Members that no source can spell.
CALL_MEMBER = "()"
INDEX_MEMBER = "[]"
WHOLE_MODULE = "export="  # What `module.exports` is given.
GLOBAL_BLOCK = "<global>"  # The namespace that holds what is in `declare global`.

# Tags of `SPECIAL` expressions, besides those in `guards`.
REQUIRED = "require"
CONDITIONAL = "conditional"
SELECTED = "selected"  # What `filter` or `find` gives, and the result of its test.

_NODE_MODULES = """
assert async_hooks buffer child_process cluster console crypto dgram dns events fs http http2 https inspector module
net os path perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm
worker_threads zlib
"""
_LANGUAGE = """
AggregateError ArrayBuffer ArrayBufferLike ArrayBufferView Atomics BigInt BigInt64Array DataView Date Error EvalError
Float32Array Float64Array Infinity Int16Array Int32Array Int8Array Intl JSON Math NaN PropertyDescriptor PropertyKey
ProxyHandler RangeError ReferenceError Reflect RegExpExecArray RegExpMatchArray SharedArrayBuffer SyntaxError
TemplateStringsArray TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray arguments decodeURI
decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt unescape
Capitalize ConstructorParameters Lowercase Parameters Uncapitalize Uppercase ReturnType Awaited InstanceType ThisType
"""
_RUNTIMES = """
AbortController AbortSignal Audio Blob BodyInit BroadcastChannel Buffer BufferSource Bun Cache CloseEvent Comment
CompressionStream CryptoKey CustomEvent DOMException DOMParser DecompressionStream Deno Document DocumentFragment
Element Event EventSource EventTarget File FileReader FormData Headers HeadersInit Image IntersectionObserver
JsonWebKey KeyboardEvent MessageChannel MessageEvent MouseEvent MutationObserver Node NodeJS ReadableStream
ReadableStreamDefaultReader Request RequestInit ResizeObserver Response ResponseInit ShadowRoot Text TextDecoder
TextEncoder TransformStream URL URLSearchParams WebAssembly WebSocket Window Worker WritableStream
WritableStreamDefaultWriter XMLHttpRequest __dirname __filename addEventListener alert atob btoa caches
cancelAnimationFrame clearImmediate clearInterval clearTimeout confirm console crypto customElements document exports
fetch getComputedStyle global history localStorage location module navigator performance process queueMicrotask
removeEventListener requestAnimationFrame requestIdleCallback require self sessionStorage setImmediate setInterval
setTimeout window
"""
_TOOLS = """
after afterAll afterEach before beforeAll beforeEach context cy describe it jasmine jest suite test vi
xdescribe xit defineEmits defineExpose defineModel defineOptions defineSlots
$bindable $effect $props
"""

NODE_MODULES = frozenset(_NODE_MODULES.split())
GLOBALS = frozenset(f"{_LANGUAGE} {_RUNTIMES} {_TOOLS}".split())
GLOBAL_PREFIXES = ("HTML", "SVG", "CSS")  # Of the DOM's many element and style types.
