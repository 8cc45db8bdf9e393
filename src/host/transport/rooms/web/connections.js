// The brokers and peers that C holds by handle. None outlasts the run, even one that crashes.
/* exported twJoinHostAndPort */

const twConnections = {
    /** @type {Map<number, TwBroker | TwPeer>} */
    open: new Map(),
    lastHandle: 0,

    /** @param {TwBroker | TwPeer} connection */
    add(connection) {
        if (this.lastHandle === 0) twAtEnd(() => this.open.forEach((left) => left.close()));
        this.open.set(++this.lastHandle, connection);
        return this.lastHandle;
    },

    /** @param {number} handle */
    close(handle) {
        this.open.get(handle)?.close();
        this.open.delete(handle);
    },

    /** @type {(handle: number) => TwBroker} */
    broker: (handle) => /** @type {TwBroker} */ (twConnections.open.get(handle)),
    /** @type {(handle: number) => TwPeer} */
    peer: (handle) => /** @type {TwPeer} */ (twConnections.open.get(handle)),
};

/**
 * As a URL has them.
 * @param {string} host
 * @param {number} port
 */
function twJoinHostAndPort(host, port) {
    return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
