// Streamlit runs this from a blob, where relative imports fail, so the modules are found by the
// page's own address. It runs again whenever the data change.

/** @param {import("./types.js").Component} component */
export default async function (component) {
  const page = new RegExp(`/*(${component.data.page})?/*$`);
  const base = `${location.origin}${location.pathname.replace(page, "")}/`;
  const { mount } = await import(`${base}api/frontend/${component.data.module}.js`);
  return mount(component, base);
}
