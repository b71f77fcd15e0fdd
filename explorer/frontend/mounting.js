/** @import { Component } from "./types.js" */

/**
 * Streamlit mounts a component again whenever its data change. This keeps one instance through that.
 * @template D
 * @param {new (component: Component<D>, base: string) =>
 *   { hear(component: Component<D>): void, close(): void }} Kind
 */
export function mounting(Kind) {
  /** @type {WeakMap<ShadowRoot, InstanceType<typeof Kind>>} */
  const instances = new WeakMap();
  /**
   * @param {Component<D>} component
   * @param {string} base The address of the app's root.
   */
  return (component, base) => {
    const root = component.parentElement;
    const instance = instances.get(root) ?? new Kind(component, base);
    instances.set(root, instance);
    instance.hear(component);
    // It also cleans up after a mount that the next has overtaken, with the component still there.
    return () => {
      if (!root.isConnected && instances.delete(root)) instance.close();
    };
  };
}
