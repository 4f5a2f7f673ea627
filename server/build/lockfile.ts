// A module of its own, so that a build with nothing to do does not load the library.
export { lock } from 'proper-lockfile';
